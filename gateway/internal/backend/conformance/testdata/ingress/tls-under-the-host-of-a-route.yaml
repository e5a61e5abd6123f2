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
            name: b
            port:
              number: 8000
        path: /app/x
        pathType: Prefix
      - backend:
          service:
            name: c
            port:
              number: 8000
        path: /other
        pathType: Prefix
  - host: gateway.test
    http:
      paths:
      - backend:
          service:
            name: c
            port:
              number: 8000
        path: /other
        pathType: Prefix
  tls:
  - hosts:
    - gateway.test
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
  - host: gateway.test
    http:
      paths:
      - backend:
          service:
            name: a
            port:
              number: 8000
        path: /app
        pathType: Prefix
  tls:
  - hosts:
    - gateway.test
