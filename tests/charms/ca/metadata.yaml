name: ca
summary: A certificate authority that can be told to misbehave
description: A fixture that signs, holds, refuses and revokes certificates.
provides:
  certificates:
    interface: tls-certificates
