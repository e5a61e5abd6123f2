type: charm
name: shop
summary: Runs a Flask application from a rock.
description: Adds PostgreSQL, and optionally Kafka and TLS, to the service that the rock defines.
base: ubuntu@24.04
platforms:
  amd64:
  arm64:
assumes: [juju >= 3.4, k8s-api]

containers:
  app:
    resource: image
resources:
  image:
    type: oci-image
    description: A rock whose service flask runs Gunicorn, and which has the script /flask/app/migrate.sh.

peers:
  peers: {interface: shop_peers}
requires:
  database: {interface: postgresql_client, limit: 1}
  orders: {interface: kafka_client, limit: 1, optional: true}
  certificates: {interface: tls-certificates, limit: 1, optional: true}
