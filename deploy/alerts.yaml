# Prometheus alert rules. docs/monitoring.md says what to do about each. One job is one world, and its name starts with "seamline".
groups:
  - name: seamline
    rules:
      - alert: SeamlineServerDown
        expr: up{job=~"seamline.*"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."
      - alert: SeamlineNodeStuck
        expr: seamline_node_state{state="stuck"} == 1 or seamline_stuck_threads > 0
        labels: {severity: critical}
        annotations:
          summary: "A node of {{ $labels.instance }} is stuck."
      - alert: SeamlineWorldPaused
        expr: max by (job, instance) (seamline_node_state{state=~"paused|absent"}) == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "The world stands still on {{ $labels.instance }}."
      - alert: SeamlineStoreFailing
        expr: increase(seamline_store_failures_total[2m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Calls of the store keep failing on {{ $labels.instance }}."
      - alert: SeamlineCommitsSlow
        expr: histogram_quantile(0.99, sum by (job, instance, le) (rate(seamline_commit_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Commits of {{ $labels.instance }} are slow."
      - alert: SeamlineTicksLate
        expr: rate(seamline_ticks_late_total[5m]) / rate(seamline_tick_seconds_count[5m]) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Ticks of {{ $labels.instance }} outlast their period."
      - alert: SeamlineNodeBusy
        expr: rate(seamline_node_busy_seconds_total[5m]) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A node of {{ $labels.instance }} is nearly always busy."
      - alert: SeamlineOverloaded
        expr: >-
          increase(seamline_backlog_drops_total[2m]) > 0
          or sum by (job, instance) (increase(seamline_refusals_total{limit="waiting_work"}[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} sheds load."
      - alert: SeamlineHandoffsSlow
        expr: histogram_quantile(0.99, sum by (job, instance, le) (rate(seamline_handoff_pause_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Handoffs from {{ $labels.instance }} pause for long."
      - alert: SeamlineNodesReplaced
        expr: increase(seamline_node_replacements_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A node of {{ $labels.instance }} stopped and was replaced."
      - alert: SeamlineConnectionsNearLimit
        expr: seamline_connections / seamline_connections_limit > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is nearly full."
      - alert: SeamlineHandlerFailing
        expr: sum by (job, kind, trigger, record) (increase(seamline_handler_failures_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.trigger }} handler of {{ $labels.kind }} for {{ $labels.record }} fails."
      - alert: SeamlineLimitMet
        # Signals are fleeting, and a crowd that loses some needs nobody woken.
        expr: sum by (job, limit) (increase(seamline_limits_met_total{limit!~".*_signals"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Work fails at the limit {{ $labels.limit }}."
      - alert: SeamlineHandlerSlow
        expr: sum by (job, kind, trigger, record) (increase(seamline_handler_slow_total[10m])) > 10
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.trigger }} handler of {{ $labels.kind }} for {{ $labels.record }} is slow."
      - alert: SeamlineEntityBusy
        expr: sum by (job, kind, trigger, record) (increase(seamline_busy_slices_total[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.trigger }} handler of {{ $labels.kind }} for {{ $labels.record }} keeps an entity busy."
      - alert: SeamlineHandlersSetAside
        expr: max by (job) (seamline_set_aside_handlers) > 0
        labels: {severity: critical}
        annotations:
          summary: "A handler is set aside, and its work fails."
      - alert: SeamlineEventsNotRouted
        # A busy world always has some that are new, so their number says little.
        expr: max by (job) (seamline_outbox_unrouted_age_seconds) > 60
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "No server routes events."
      - alert: SeamlineOutboxBehind
        expr: max by (job, target) (seamline_outbox_waiting) > 1000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Deliveries to {{ $labels.target }} pile up."
      - alert: SeamlineDeadLetters
        expr: max by (job, target) (seamline_outbox_dead_letters) > 0
        labels: {severity: warning}
        annotations:
          summary: "Events for {{ $labels.target }} have used up their tries."
      - alert: SeamlineMatchesStuck
        expr: max by (job) (seamline_stuck_matches) > 0
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: "A match is stuck."
      - alert: SeamlineTimersFailed
        expr: max by (job) (seamline_failed_timers) > 0
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: "A timer keeps failing."
      - alert: SeamlineRowsSetAside
        expr: max by (job) (seamline_rows_set_aside) > 0
        labels: {severity: critical}
        annotations:
          summary: "The row of an entity cannot be read."
      - alert: SeamlineApiFailing
        # Scrapes and consoles would thin out the failures. A call that is shed has the route "refused".
        expr: >-
          sum by (job, instance) (rate(seamline_http_seconds_count{route=~".* /v1/.*|refused",status=~"5.."}[5m]))
          / sum by (job, instance) (rate(seamline_http_seconds_count{route=~".* /v1/.*|refused"}[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Calls of the API fail on {{ $labels.instance }}."
      - alert: SeamlineHeapNearlyFull
        expr: jvm_gc_live_data_size_bytes{job=~"seamline.*"} / jvm_gc_max_data_size_bytes > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The heap of {{ $labels.instance }} is nearly full."
