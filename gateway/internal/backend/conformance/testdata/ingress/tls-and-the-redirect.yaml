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
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: edge-workload
  namespace: shop
spec:
  ingressClassName: traefik
  rules:
  - http:
      paths:
      - backend:
          service:
            name: a
            port:
              number: 8000
        path: /
        pathType: Prefix
  - host: docs.example.com
  tls:
  - hosts:
    - docs.example.com
    secretName: edge-tls
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: edge-workload.shop
  namespace: depot
spec:
  ingressClassName: traefik
  rules:
  - host: docs.example.com
    http:
      paths:
      - backend:
          service:
            name: a
            port:
              number: 8000
        path: /
        pathType: Prefix
  tls:
  - hosts:
    - docs.example.com
