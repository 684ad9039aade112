apiVersion: devices.example.com/v1
kind: Lamp
metadata:
  name: reading
room: study
dimmer:
  percent: 40
---
apiVersion: devices.example.com/v1
kind: Lamp
metadata:
  name: ceiling
room: hall
