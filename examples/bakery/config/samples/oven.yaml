apiVersion: bakery.example.com/v1
kind: Oven
metadata:
  name: big-oven
spec:
  fuel: wood
