{{- $plugins := .Values.plugins -}}
{{- if or $plugins.config $plugins.modules -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "status-provisioner.metadata" . | nindent 2 }}
{{- with $plugins.config }}
data:
  {{- range $name, $file := . }}
  {{ print $name ".yaml" | quote }}: {{ toPrettyJson $file | toJson }}
  {{- end }}
{{- end }}
{{- with $plugins.modules }}
binaryData:
  {{- range $name, $module := . }}
  {{ quote $name }}: {{ regexReplaceAll `\s` $module "" | quote }}
  {{- end }}
{{- end }}
{{- end }}
