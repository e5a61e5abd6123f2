options:
  gateway_service_type:
    type: string
    default: LoadBalancer
    description: >-
      The Service's type: LoadBalancer, NodePort or ClusterIP. It is changed in place.
  gateway-service-name:
    type: string
    default: ""
    description: >-
      The name of the Service and the Deployment, if not APP-workload. The ServiceAccount adds
      -service-account. A new name means a new Service, and so perhaps a new address.
  annotations:
    type: string
    default: ""
    description: >-
      Annotations for the Service, Ingress or Gateway, as a YAML map or as k=v,k=v. A comma that is not
      followed by key= belongs to the value. Text that could be read in two ways is refused.
  replicas:
    type: int
    default: 1
    description: How many proxy pods run. This is independent of the number of units, and gives way to an autoscaler.
  proxy-image:
    type: string
    default: ""
    description: The proxy's image, if not the backend's own.
  csr-domain-name:
    type: string
    default: ""
    description: >-
      The names to ask the main certificate for, separated by commas. With neither this nor
      external-hostname, the gateway's addresses are used.
  tls-secret-id:
    type: secret
    description: >-
      A user secret whose keys tls-crt and tls-key hold a PEM certificate chain and its key. Further
      ones go in tls-crt-NAME and tls-key-NAME, and a CA for upstreams in tls-ca. Grant it to the application.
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
    description: The nodes' folder of CNI programs. With cni-conf-dir, it turns on Istio's CNI plugin.
  cni-conf-dir:
    type: string
    default: ""
    description: The nodes' folder of CNI configuration. With cni-bin-dir, it turns on Istio's CNI plugin.
  backend:
    type: string
    default: traefik
    description: "What carries the traffic: traefik or istio, or else ingress or gateway-api for the cluster's own controller."
  class-name:
    type: string
    default: ""
    description: With backend=ingress the IngressClass, and with gateway-api the GatewayClass, if not the cluster's default or only one.
  external-hostname:
    type: string
    default: ""
    description: >-
      The name or address that clients use, if not the Service's. It changes what is published, and
      does not hide a Service that has no address.
  external-url:
    type: string
    default: ""
    description: >-
      SCHEME://HOST[:PORT] of a balancer in front of the gateway, for URLs and redirects. Its host stands for
      external-hostname. With https and no TLS source, TLS ends there and the HTTPS port takes plain HTTP.
  trusted-proxies:
    type: string
    default: ""
    description: The CIDRs whose X-Forwarded-* headers and PROXY protocol are believed, separated by commas.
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
      The CIDRs that may connect, separated by commas. Only a LoadBalancer can filter, so with
      another type the unit is blocked and the Service stays as it was.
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
      A YAML list of {name, port, protocol, node-port, service, namespace, target-port,
      unauthenticated}. The names http (80) and https (443) change those defaults. Any other name
      forwards TCP or UDP to a Service.
  routes:
    type: string
    default: ""
    description: >-
      A YAML list of {prefix, host, exact, rewrite, service, namespace, port, scheme}, for Services that
      have no charm. A host may be a wildcard, as in "*.example.com".
  route-policies:
    type: string
    default: ""
    description: >-
      A YAML list of {app, host, prefix, public, source-ranges, rate-limit, response-headers}. The first
      three choose routes, and the others say who may use them. A later item overrides an earlier one.
  routing-mode:
    type: string
    default: path
    description: >-
      How charms that use Traefik's ingress library are reached: by path (/MODEL-APP) or by
      subdomain (MODEL-APP.HOST, which needs external-hostname).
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
      The proxy's requests and limits, if not the backend's own, as in {requests: {cpu: 250m}, limits:
      {memory: 1Gi}}.
  image-pull-secrets:
    type: string
    default: ""
    description: The names of Secrets in the model with which to pull the proxy's image, separated by commas.
  drain-timeout:
    type: string
    default: 30s
    description: How long a stopping proxy lets requests finish. Its pod's grace period follows this.
  read-timeout:
    type: string
    default: 1h
    description: >-
      How long a client has to send a request, or 0 for no limit. With backend=traefik that includes its body.
      Answers and WebSockets have no limit.
  access-log:
    type: string
    default: text
    description: "How the proxy logs each request: text, json (which has the host and the route), or off."
  require-auth:
    type: boolean
    default: false
    description: Serve nothing unless an auth relation is ready.
  auth-scope:
    type: string
    default: all
    description: "Which routes a forward-auth service checks: all, or listed for the applications that it names."
  retain-on-remove:
    type: boolean
    default: false
    description: >-
      Leave the objects, and so the address, when the last unit goes. An application of the same
      name picks them up again. If the gateway had auth, it is then closed until auth is related.
  member-clusters:
    type: secret
    description: >-
      A user secret whose key kubeconfig has one context, with inline credentials, for each further
      cluster that is to run the gateway. Its key annotations may map a context to its own annotations.
