apiVersion: v1
kind: ConfigMap
metadata: {name: routes}
data:
  more.yaml: |
    http:
      routers:
        ping: {rule: "Path(`/ping`)", service: ping@internal, entryPoints: [web]}
        more: {rule: "PathPrefix(`/more`)", service: more, entryPoints: [web]}
      services:
        more: {loadBalancer: {servers: [{url: "http://web.NAMESPACE.svc:8080"}]}}
