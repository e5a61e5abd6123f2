options:
  gateway_service_type:
    type: string
    default: LoadBalancer
    description: >-
      The type of the gateway's Service: LoadBalancer, NodePort or ClusterIP. A change keeps the same Service.
  gateway-service-name:
    type: string
    default: ""
    description: >-
      The name of the Service and the Deployment. The default is APP-workload, and the ServiceAccount is
      NAME-service-account. A new name makes a new Service, whose address may differ.
  annotations:
    type: string
    default: ""
    description: >-
      Annotations for the Service, Ingress or Gateway, as a YAML map or as k=v,k=v. A comma that is not
      followed by key= belongs to the value. Text that could be read in two ways is refused.
  replicas:
    type: int
    default: 1
    description: The number of proxy pods, whatever the number of units. A HorizontalPodAutoscaler overrides it.
  proxy-image:
    type: string
    default: ""
    description: The proxy's image, in place of the backend's default.
  csr-domain-name:
    type: string
    default: ""
    description: >-
      The names to request the main certificate for, separated by commas. If neither this nor external-hostname
      is set, the gateway's addresses are used.
  tls-secret-id:
    type: secret
    description: >-
      The ID of a Juju secret with a PEM certificate chain in tls-crt and its key in tls-key. Further
      certificates go in tls-crt-NAME and tls-key-NAME, and CAs for upstreams in tls-ca. Grant the secret to the
      application.
  default-gateway:
    type: string
    default: istio-gateway
    description: With backend=istio, the name of the Gateway. Two applications in one model need two names.
  kind:
    type: string
    default: ingress
    description: With backend=istio, ingress or egress. An egress gateway has a ClusterIP Service and no routes.
  image-configuration:
    type: string
    default: ""
    description: >-
      With backend=istio, a YAML map of any of global-hub (istio), global-tag (the control plane's
      version), pilot-image (pilot), global-proxy-image and global-proxy-init-image (proxyv2).
  cni-bin-dir:
    type: string
    default: ""
    description: The nodes' directory of CNI programs. Set it with cni-conf-dir to turn on Istio's CNI plugin.
  cni-conf-dir:
    type: string
    default: ""
    description: The nodes' directory of CNI configuration. Set it with cni-bin-dir.
  backend:
    type: string
    default: traefik
    description: >-
      What carries the traffic. With traefik or istio the charm runs a proxy. With ingress or gateway-api it
      uses the cluster's controller.
  class-name:
    type: string
    default: ""
    description: >-
      The IngressClass for backend=ingress, or the GatewayClass for gateway-api. If it is empty, the cluster's
      only class is used, or its default IngressClass.
  external-hostname:
    type: string
    default: ""
    description: >-
      The DNS name or address that clients use, for URLs and certificates. The status still reports a Service
      that has no address.
  external-url:
    type: string
    default: ""
    description: >-
      The URL of a load balancer in front of the gateway, as SCHEME://HOST[:PORT], for URLs and redirects. Its
      host acts as external-hostname. With https and no source of certificates, the HTTPS port accepts plain
      HTTP.
  trusted-proxies:
    type: string
    default: ""
    description: The CIDRs whose X-Forwarded-* headers and PROXY protocol are trusted, separated by commas.
  address-timeout:
    type: string
    default: 10m
    description: How long to wait for a load balancer's address before the unit is blocked.
  load-balancer-class:
    type: string
    default: ""
    description: The Service's loadBalancerClass. Kubernetes lets it change only together with the type.
  source-ranges:
    type: string
    default: ""
    description: >-
      The CIDRs that may connect, separated by commas. This needs a LoadBalancer Service. With another type, the
      unit is blocked and the Service stays as it was.
  external-traffic-policy:
    type: string
    default: ""
    description: Cluster or Local, as on a Service. Local keeps clients' addresses.
  ip-family-policy:
    type: string
    default: ""
    description: SingleStack, PreferDualStack or RequireDualStack, as on a Service.
  listeners:
    type: string
    default: ""
    description: >-
      The gateway's ports, as a YAML list of {name, port, protocol, node-port, service, namespace, target-port,
      unauthenticated}. The names http and https change ports 80 and 443. Any other name forwards TCP or UDP to
      a Service.
  routes:
    type: string
    default: ""
    description: >-
      Routes to Services that have no charm, as a YAML list of {prefix, host, exact, rewrite, service,
      namespace, port, scheme}.
  route-policies:
    type: string
    default: ""
    description: >-
      A YAML list of {app, host, prefix, public, source-ranges, rate-limit, response-headers}. The first three
      keys choose routes, and the others apply to them. A later item overrides an earlier one.
  routing-mode:
    type: string
    default: path
    description: >-
      How charms on ingress-per-unit, or with Traefik's ingress library, are reached: by path (/MODEL-APP) or by
      subdomain (MODEL-APP.HOST, where HOST is the DNS name in external-hostname).
  node-selector:
    type: string
    default: ""
    description: The labels of the nodes that may run the proxy, as a YAML map or as k=v,k=v.
  tolerations:
    type: string
    default: ""
    description: The proxy's tolerations, as a YAML list in Kubernetes' form.
  resources:
    type: string
    default: ""
    description: >-
      The proxy's requests and limits, as in {requests: {cpu: 250m}, limits: {memory: 1Gi}}. They replace all of
      the defaults.
  image-pull-secrets:
    type: string
    default: ""
    description: >-
      The Kubernetes Secrets with which to pull the proxy's image, separated by commas. They must be in the
      model's namespace, in member clusters too.
  drain-timeout:
    type: string
    default: 30s
    description: How long a stopping proxy lets requests finish. Its pod's grace period follows this.
  read-timeout:
    type: string
    default: 1h
    description: >-
      How long a client has to send a request, or 0 for no limit. With backend=traefik that includes the body.
      Responses and WebSockets have no limit.
  access-log:
    type: string
    default: text
    description: "How the proxy logs each request: text, json (which has the host and the route), or off."
  require-auth:
    type: boolean
    default: false
    description: Serve nothing unless an authentication service is related and has sent valid data.
  auth-scope:
    type: string
    default: all
    description: >-
      Which routes a forward-auth service checks: all, or listed for only those of the applications that it
      lists.
  retain-on-remove:
    type: boolean
    default: false
    description: >-
      Keep the Kubernetes objects, and so the address, when the last unit is removed. A new application of the
      same name takes them over. If the old one had authentication, the new one serves nothing until it has too.
  member-clusters:
    type: secret
    description: >-
      The ID of a Juju secret that lists further clusters to run the gateway in. Its key kubeconfig has one
      context for each, with inline credentials. Its optional key annotations maps a context to its own
      annotations.
