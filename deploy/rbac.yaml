# What colvet check --plane cluster needs. It only reads.
#
# Secrets are left out: list would grant their contents to whoever holds this role. For the same reason no
# rule has apiGroups: ["*"], so name your own groups in the last rule. What the role leaves out is reported
# as skipped; --ignore-resource secrets makes a run pass --fail-on-skip.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: colvet
rules:
  - apiGroups: [""]
    verbs: [list]
    resources:
      - configmaps
      - endpoints
      - events
      - limitranges
      - namespaces
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - podtemplates
      - replicationcontrollers
      - resourcequotas
      - serviceaccounts
      - services
  - apiGroups: [""]
    verbs: [get]
    resources: [componentstatuses]
    resourceNames: [etcd-0]
  # A custom resource's columns are checked against its schema.
  - apiGroups: [apiextensions.k8s.io]
    verbs: [get, list]
    resources: [customresourcedefinitions]
  - verbs: [list]
    resources: ["*"]
    apiGroups:
      - admissionregistration.k8s.io
      - apiregistration.k8s.io
      - apps
      - autoscaling
      - batch
      - certificates.k8s.io
      - coordination.k8s.io
      - discovery.k8s.io
      - events.k8s.io
      - flowcontrol.apiserver.k8s.io
      - internal.apiserver.k8s.io
      - lifecycle.k8s.io
      - metrics.k8s.io
      - networking.k8s.io
      - node.k8s.io
      - policy
      - rbac.authorization.k8s.io
      - resource.k8s.io
      - scheduling.k8s.io
      - storage.k8s.io
      - storagemigration.k8s.io
  # Your own groups.
  - verbs: [list]
    resources: ["*"]
    apiGroups: [example.com]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: colvet
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: colvet
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: colvet
subjects:
  - kind: ServiceAccount
    name: colvet
    namespace: default
