name: auth
summary: A decision service that knows one session
description: A fixture that allows requests with the cookie session=good as alice. Deploy it with --trust.
assumes: [k8s-api]
provides:
  forward-auth:
    interface: forward_auth
