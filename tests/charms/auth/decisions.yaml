http:
  routers:
    allow:
      rule: 'HeaderRegexp(`Cookie`, `(^|; *)session=good(;|$)`)'
      priority: 2
      middlewares: [identify]
      service: ping@internal
    deny:
      rule: 'PathPrefix(`/`)'
      priority: 1
      middlewares: [refuse]
      service: ping@internal
  middlewares:
    identify:
      headers:
        customResponseHeaders:
          kubeflow-userid: alice
    refuse:
      ipAllowList:
        sourceRange: [255.255.255.255/32] # no client has this address
        rejectStatusCode: 401
