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
# Ingress shop/edge-workload: 324051 bytes with SHA-256 ea39a5b9ff1a9d90b8aee97bfc6602d24075459e2e6d15e56fbf299ff4ac8b8d
