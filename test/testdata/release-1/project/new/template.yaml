{{- if .Values.crds }}
kind: CustomResourceDefinition
{{- end }}
