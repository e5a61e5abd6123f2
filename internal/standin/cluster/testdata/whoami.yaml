apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  serviceName: web-pods
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: http
          image: traefik/whoami
          env:
            - name: WHOAMI_NAME
              valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}
          ports: [{name: http, containerPort: 8081}]
          readinessProbe:
            tcpSocket: {port: http}
        - name: tcp
          image: traefik/whoamitcp
          ports: [{containerPort: 9000}]
        - name: udp
          image: traefik/whoamiudp
          ports: [{containerPort: 9001, protocol: UDP}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports:
    - {name: http, port: 8080, targetPort: http}
    - {name: tcp, port: 9000}
    - {name: udp, port: 9001, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: web-pods}
spec:
  clusterIP: None
  selector: {app: web}
