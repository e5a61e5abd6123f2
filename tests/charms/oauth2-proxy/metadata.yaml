name: oauth2-proxy
summary: The relations of oauth2-proxy-k8s
description: A fixture that sends a gateway what that charm does. The story runs the program, on the unit's address.
provides:
  forward-auth:
    interface: forward_auth
requires:
  ingress:
    interface: ingress
    limit: 1
  oauth: # It can be related, but nothing is read from it.
    interface: oauth
    limit: 1
