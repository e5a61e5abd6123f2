adopt:
  description: >-
    Take over the objects of the istio-pilot and istio-gateway charms, in place. Run plan first to
    see what will change.
  params:
    control-plane:
      type: boolean
      default: false
      description: Also take over istiod, so that the istioctl resource manages and upgrades it.
  additionalProperties: false
diagnose:
  description: >-
    Show every problem in full, the evidence about the address, commands that may fix it, and whether changes in
    the cluster can start a reconcile. It changes nothing.
  additionalProperties: false
get-address:
  description: Show the gateway's address and URL. It fails, with the cause, while there is none.
  additionalProperties: false
list-routes:
  description: >-
    List the routes in the order in which they match, with each one's access, policies and certificate, and say
    why any is not served.
  additionalProperties: false
plan:
  description: Show what a reconcile would change, and what the options given would make public. It changes nothing.
  params:
    options:
      type: object
      properties: {} # Juju refuses any value for an object without this key
      description: >-
        Options to try in place of the configured ones, such as {gateway_service_type: NodePort}.
  additionalProperties: false
reconcile:
  description: Bring the cluster in line with the options and relations now, and show what changed.
  params:
    forget-member:
      type: string
      description: Stop trying to clean up this member cluster, which was dropped and cannot be reached.
    forget-auth:
      type: boolean
      default: false
      description: Serve without authentication, although an earlier application of this name had it.
  additionalProperties: false
show-external-endpoints:
  description: Show the URLs that related applications and units have been given, as JSON, in the form of traefik-k8s.
  additionalProperties: false
show-proxied-endpoints:
  description: Show the same URLs at the gateway's own host and ports, whatever external-url says.
  additionalProperties: false
