---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: retentionpolicies.backup.example.com
spec:
  group: backup.example.com
  names:
    kind: RetentionPolicy
    listKind: RetentionPolicyList
    plural: retentionpolicies
    singular: retentionpolicy
  scope: Cluster
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: RetentionPolicy says which backups to keep.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: RetentionPolicySpec lists the rules. A backup stays while
              any of them keeps it.
            properties:
              rules:
                items:
                  description: RetentionRule keeps some backups of each period.
                  properties:
                    keep:
                      format: int32
                      minimum: 1
                      type: integer
                    period:
                      enum:
                      - Day
                      - Week
                      - Month
                      type: string
                  required:
                  - keep
                  - period
                  type: object
                minItems: 1
                type: array
            required:
            - rules
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
