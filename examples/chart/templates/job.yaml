{{- $job := include "status-provisioner.jobName" . -}}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $job | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "status-provisioner.labels" . | nindent 4 }}
  {{- if eq .Values.mode "hook" }}
  annotations:
    helm.sh/hook: post-install,post-upgrade,post-rollback
    helm.sh/hook-delete-policy: before-hook-creation
    # After the release's other hooks, which may be among what it waits for.
    helm.sh/hook-weight: "1000"
    argocd.argoproj.io/hook: PostSync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
  {{- end }}
spec:
  # After a failure verdict or bad settings, another pod would only come to the same end.
  podFailurePolicy:
    rules:
      - action: FailJob
        onExitCodes: {operator: In, values: [1, 2]}
  template: {{- include "status-provisioner.pod" (dict "root" . "job" $job) | nindent 4 }}
