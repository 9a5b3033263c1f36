- name: ready for the default 30 seconds
  now: &now 2026-01-01T00:00:30Z
  object: &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec: {selector: {matchLabels: {app: web}}}
  related:
    - &pod
      apiVersion: v1
      kind: Pod
      metadata: &meta {name: web-a, namespace: shop, labels: {app: web}}
      status: {conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
  expect: {state: ready, reason: every pod has been ready for 30 s}
- name: the youngest pod sets the recheck
  settings: {seconds: 60}
  now: *now
  object: *web
  related:
    - *pod
    - &young
      <<: *pod
      metadata: {<<: *meta, name: web-b}
      status: {conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T00:00:20Z"}]}
  expect: {state: pending, reason: warming up for 60 s, recheckSeconds: 50}
- name: a pod that is not ready
  now: *now
  object: *web
  related: [*pod, {<<: *young, status: {phase: Pending}}]
  expect: {state: pending, reason: waiting for its pods to be ready}
- name: an evicted pod is ignored
  now: *now
  object: *web
  related: [*pod, {<<: *young, status: {phase: Failed}}]
  expect: {state: ready}
- name: pods outside a set-based selector are ignored
  now: *now
  object:
    <<: *web
    spec:
      selector:
        matchExpressions: [{key: app, operator: In, values: [web, api]}, {key: canary, operator: DoesNotExist}]
  related: [*pod, {<<: *young, metadata: {name: web-c, namespace: shop, labels: {app: web, canary: "1"}}}]
  expect: {state: ready}
- {name: no pods, object: *web, expect: {state: pending}}
- {name: scaled to zero, object: {<<: *web, spec: {replicas: 0}}, expect: {state: abstain}}
- {name: pods are forbidden, object: *web, forbidden: [Pod], expect: {error: "cannot list pods: forbidden"}}
- {name: no selector, object: {<<: *web, spec: {}}, expect: {error: no spec.selector}}
- name: the message lists what is not ready
  report:
    verdict: failed
    summary: "[web] component is not ready."
    items:
      - {kind: StatefulSet, name: db, state: ready, reason: 3 of 3 replicas available}
      - {kind: Deployment, name: web, state: pending, reason: warming up for 30 s}
  expect: {message: "[web] component is not ready.\n- Deployment web: warming up for 30 s"}
- {name: negative seconds, settings: {seconds: -1}, expect: {settingsError: "seconds: expected a number"}}
- {name: an unknown key, settings: {second: 1}, expect: {settingsError: "unknown key `second`"}}
