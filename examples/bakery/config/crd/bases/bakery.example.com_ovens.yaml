---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: ovens.bakery.example.com
spec:
  group: bakery.example.com
  names:
    kind: Oven
    listKind: OvenList
    plural: ovens
    singular: oven
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.Fuel
      name: Fuel
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.door
      name: Door
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: Oven bakes.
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
            description: OvenSpec says how to heat an oven.
            properties:
              fuel:
                enum:
                - gas
                - wood
                type: string
            required:
            - fuel
            type: object
          status:
            description: OvenStatus says what an oven is doing.
            properties:
              door:
                enum:
                - Shut
                - Open
                type: string
              phase:
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
