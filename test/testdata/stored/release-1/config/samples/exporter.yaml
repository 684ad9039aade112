apiVersion: cases.example.com/v1
kind: Exporter
metadata:
  name: sample
spec: {}
