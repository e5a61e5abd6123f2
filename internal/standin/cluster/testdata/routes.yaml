apiVersion: v1
kind: ConfigMap
metadata: {name: routes}
data:
  routes.yaml: |
    http:
      routers:
        ping: {rule: "Path(`/ping`)", service: ping@internal, entryPoints: [web]}
        web: {rule: "PathPrefix(`/web`)", service: web, entryPoints: [web]}
        pod: {rule: "PathPrefix(`/pod`)", service: pod, entryPoints: [web]}
      services:
        web: {loadBalancer: {servers: [{url: "http://web.NAMESPACE.svc.cluster.local:8080"}]}}
        pod: {loadBalancer: {servers: [{url: "h2c://web-1.web-pods.NAMESPACE.svc.cluster.local:8081"}]}}
    udp:
      routers:
        echo: {service: echo}
      services:
        echo: {loadBalancer: {servers: [{address: "web.NAMESPACE.svc:9001"}]}}
