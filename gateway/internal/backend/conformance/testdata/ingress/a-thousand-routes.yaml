---
apiVersion: v1
data:
  tls.crt: CHAIN
  tls.key: KEY
kind: Secret
metadata:
  name: edge-tls
  namespace: shop
type: kubernetes.io/tls
---
# Ingress shop/edge-workload: 222061 bytes with SHA-256 9180376109632d628d791734774d202fc6090fab458a3cd4c6ec9908dddb5858
