# Scrapes the servers of compose.yaml, with the token that secrets.sh has put in the file read-token beside this one:
#   prometheus --config.file=deploy/prometheus.yaml
# For other servers, change the targets, and put their SEAMLINE_API_READ_TOKEN in that file.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: seamline
    authorization: {credentials_file: read-token}
    # Name each server, not the load balancer in front of them.
    static_configs:
      - targets: ["127.0.0.1:7777", "127.0.0.1:7778", "127.0.0.1:7779"]
