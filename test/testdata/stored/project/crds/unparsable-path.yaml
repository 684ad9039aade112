# The server drops the bad column and every later one. Only the cause is reported; its message names Size and Age.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.cases.example.com
spec:
  group: cases.example.com
  scope: Namespaced
  names:
    kind: Pool
    plural: pools
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Zone
      type: string
      jsonPath: .spec.zone
    - name: Platform
      type: string
      jsonPath: .metadata.labels[example.com/platform]
    - name: Size
      type: integer
      jsonPath: .spec.size
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              zone:
                type: string
              size:
                type: integer
