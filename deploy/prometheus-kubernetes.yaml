# Scrapes the pods of kubernetes.yaml, from a Prometheus in their cluster. Put their namespace in place of "default".
# Mount the key read-token of the secret arena as a file of that name beside this one, and alerts.yaml too.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: seamline
    authorization: {credentials_file: read-token}
    dns_sd_configs:
      - {names: [arena-pods.default.svc.cluster.local], type: A, port: 7777}
