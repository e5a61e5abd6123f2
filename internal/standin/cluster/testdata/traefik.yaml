apiVersion: apps/v1
kind: Deployment
metadata: {name: proxy}
spec:
  selector:
    matchLabels: {app: proxy}
  template:
    metadata:
      labels: {app: proxy}
    spec:
      containers:
        - name: traefik
          image: traefik:v3.7.1
          env:
            - {name: WEB_PORT, value: "8000"}
          args:
            - --entryPoints.web.address=:$(WEB_PORT)
            - --entrypoints.udp.address=:10000/udp
            - --entrypoints.web.transport.lifecycle.gracetimeout=1s
            # By itself it would answer pings before it has read its routes.
            - --ping.manualrouting
            - --providers.file.directory=/etc/traefik/dynamic
            - --providers.providersthrottleduration=10ms
          ports:
            - {name: web, containerPort: 8000}
            - {name: udp, containerPort: 10000, protocol: UDP}
          readinessProbe:
            httpGet: {path: /ping, port: web}
          volumeMounts:
            - {name: config, mountPath: /etc/traefik/dynamic}
      volumes:
        - name: config
          projected:
            sources:
              - configMap: {name: routes}
              - secret: {name: absent, optional: true}
---
apiVersion: v1
kind: Service
metadata: {name: proxy}
spec:
  type: NodePort
  selector: {app: proxy}
  ports:
    - {name: web, port: 8000, targetPort: web}
    - {name: udp, port: 10000, targetPort: udp, protocol: UDP}
