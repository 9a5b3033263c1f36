- base: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {}, spec: {storageClassName: local}}
  cases:
    - {status: {phase: Bound}, expect: "ready: bound"}
    - {status: {phase: Lost}, expect: "failed:"}
    - {status: {phase: Pending}, expect: "pending: not bound: waiting for its first consumer"}
    - {spec: {}, status: {phase: Pending}, expect: "pending: not bound: it has no storage class"}
    - metadata: {annotations: {volume.kubernetes.io/storage-provisioner: disks.example.org}}
      expect: "pending: not bound: its volume is being provisioned"

- base: {apiVersion: v1, kind: PersistentVolume, metadata: {}}
  cases:
    - {status: {phase: Available}, expect: "ready: exists"}
    - {status: {phase: Failed}, expect: "failed: it could not be reclaimed"}

- base: {apiVersion: v1, kind: Service, metadata: {}, spec: {type: LoadBalancer}}
  cases:
    - {spec: {type: ClusterIP}, expect: "ready: exists"}
    - {status: {loadBalancer: {ingress: [{}]}}, expect: "pending: has no address"}
    - {status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}, expect: "ready: has address 192.0.2.1"}
    - {apiVersion: serving.knative.dev/v1, spec: {}, expect: "pending: it has no Ready condition"}

- base: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {}}
  cases:
    - {status: {loadBalancer: {}}, expect: "pending: has no address"}
    - {status: {loadBalancer: {ingress: [{hostname: shop.example.org}]}}, expect: "ready:"}

- base: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {generation: 1}}
  cases:
    - {status: {}, expect: "pending: not yet observed"}
    - {status: {observedGeneration: 1}, expect: "ready: observed"}

- base: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {}}
  cases:
    - {status: {conditions: null}, expect: "pending: not established"}
    - {status: {conditions: [{type: Established, status: "True"}]}, expect: "ready: established"}
    - status: {conditions: [{type: Established, status: "True"}, {type: NamesAccepted, status: "False", reason: Clash}]}
      expect: "failed: its names were not accepted: Clash"

- base: {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {}}
  cases:
    - {status: {conditions: [{type: Available, status: "True"}]}, expect: "ready:"}
    - status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints}]}
      expect: "pending: not available: MissingEndpoints"

- base: {metadata: {}}
  cases:
    - {apiVersion: v1, kind: ConfigMap, expect: "ready: exists"}
    - {apiVersion: batch/v1, kind: CronJob, expect: "ready: exists"}
    - {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, expect: "ready: exists"}
    - {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, expect: "pending: it has no Ready condition"}
    - {apiVersion: apps/v1, kind: Deploymnt, expect: "pending:"}
    - {apiVersion: networking.k8s.io/v1, kind: Ingres, expect: "pending:"}
    - {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, expect: "pending:"}

- base: {apiVersion: example.org/v1, kind: Widget, metadata: {generation: 2}}
  cases:
    - {status: {phase: Running}, expect: "pending: it has no Ready condition; if it never will, add a rule"}
    - {status: {conditions: [&ready {type: Ready, status: "True"}]}, expect: "ready:"}
    - {metadata: {}, status: {observedGeneration: -1, conditions: [*ready]}, expect: "ready:"}
    - {status: {conditions: [{type: Ready, status: true}]}, expect: "ready:"}
    - {status: {conditions: [{type: Ready, status: Unknown, message: starting}]}, expect: "pending: not ready: starting"}
    - {status: {conditions: [{<<: *ready, observedGeneration: 1}]}, expect: "pending: the status is older"}
    - {status: {conditions: [*ready, {type: Ready, status: "False"}]}, expect: "pending: not ready"}
    - {status: {conditions: [{type: Ready, status: "False"}, *ready]}, expect: "ready:"}
    - {status: {conditions: [*ready, {type: Reconciling, status: "True"}]}, expect: "pending: reconciling"}
    - {status: {conditions: [*ready, {type: Stalled, status: "True", reason: BadSpec}]}, expect: "failed: stalled: BadSpec"}
    - {status: {conditions: [{type: Stalled, status: "True", observedGeneration: 1}]}, expect: "pending:"}
