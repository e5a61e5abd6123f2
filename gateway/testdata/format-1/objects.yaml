# The marks and selectors on the objects of the application edge in the model
# lintel, under the field manager lintel. The keys in this folder are for tests only.
apiVersion: v1
kind: Service
metadata:
  name: edge-workload
  labels: {lintel.dev/owner: edge.lintel, lintel.dev/set: service}
spec:
  type: NodePort
  selector: {lintel.dev/model: lintel, lintel.dev/proxy: edge-workload}
  ports:
  - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  - {name: https, port: 443, protocol: TCP, targetPort: 8443, nodePort: 30443}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: edge-workload
  labels: {lintel.dev/owner: edge.lintel, lintel.dev/set: proxy}
spec:
  selector:
    matchLabels: {lintel.dev/model: lintel, lintel.dev/proxy: edge-workload}
  template:
    metadata:
      labels: {lintel.dev/model: lintel, lintel.dev/proxy: edge-workload, lintel.dev/gateway: edge}
    spec:
      containers: [{name: traefik, image: "traefik:older"}]
---
apiVersion: v1
kind: Secret
metadata:
  name: edge-proxy-config
  labels: {lintel.dev/owner: edge.lintel, lintel.dev/set: routes}
---
apiVersion: v1
kind: Secret
metadata:
  name: edge-record
  labels: {lintel.dev/owner: edge.lintel, lintel.dev/set: record}
---
# These are surplus under the record's options, and are to be pruned.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: edge-surplus
  labels: {lintel.dev/owner: edge.lintel, lintel.dev/set: ingresses}
spec: {rules: [{}]}
---
apiVersion: networking.istio.io/v1alpha3
kind: EnvoyFilter
metadata:
  name: edge-surplus
  labels: {lintel.dev/owner: edge.lintel, lintel.dev/set: guard}
spec: {}
