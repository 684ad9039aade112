# The field moved under spec.server; the column stayed.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: exporters.cases.example.com
spec:
  group: cases.example.com
  scope: Namespaced
  names:
    kind: Exporter
    plural: exporters
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Port
      type: integer
      jsonPath: .spec.port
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
              server:
                type: object
                properties:
                  port:
                    type: integer
