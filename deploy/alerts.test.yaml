# promtool test rules deploy/alerts.test.yaml
# In each case the world "seamline" is in trouble, and "seamline-well" must stay quiet.
rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="seamline",instance="a"}', values: 0x25}
      - {series: 'up{job="seamline-well",instance="a"}', values: 1x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineServerDown
        exp_alerts:
          - exp_labels: {severity: critical, job: seamline, instance: a}
            exp_annotations: {summary: "a cannot be scraped."}
  - interval: 1m
    input_series:
      - {series: 'seamline_node_state{job="seamline",instance="a",state="stuck"}', values: 1x25}
      - {series: 'seamline_node_state{job="seamline-well",instance="a",state="stuck"}', values: 0x25}
      - {series: 'seamline_stuck_threads{job="seamline",instance="b"}', values: 1x25}
      - {series: 'seamline_stuck_threads{job="seamline-well",instance="b"}', values: 0x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineNodeStuck
        exp_alerts:
          - exp_labels: {severity: critical, job: seamline, instance: a, state: stuck}
            exp_annotations: {summary: "A node of a is stuck."}
          - exp_labels: {severity: critical, job: seamline, instance: b}
            exp_annotations: {summary: "A node of b is stuck."}
  - interval: 1m
    input_series:
      - {series: 'seamline_node_state{job="seamline",instance="a",state="paused"}', values: 1x25}
      - {series: 'seamline_node_state{job="seamline-well",instance="a",state="paused"}', values: 0x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineWorldPaused
        exp_alerts:
          - exp_labels: {severity: critical, job: seamline, instance: a}
            exp_annotations: {summary: "The world stands still on a."}
  - interval: 1m
    input_series:
      - {series: 'seamline_store_failures_total{job="seamline",instance="a"}', values: 0+60x25}
      - {series: 'seamline_store_failures_total{job="seamline-well",instance="a"}', values: 7x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineStoreFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "Calls of the store keep failing on a."}
  - interval: 1m
    input_series:
      - {series: 'seamline_commit_seconds_bucket{job="seamline",instance="a",le="0.025"}', values: 0+60x25}
      - {series: 'seamline_commit_seconds_bucket{job="seamline",instance="a",le="1.0"}', values: 0+120x25}
      - {series: 'seamline_commit_seconds_bucket{job="seamline",instance="a",le="+Inf"}', values: 0+120x25}
      - {series: 'seamline_commit_seconds_bucket{job="seamline-well",instance="a",le="0.025"}', values: 0+60x25}
      - {series: 'seamline_commit_seconds_bucket{job="seamline-well",instance="a",le="1.0"}', values: 0+60x25}
      - {series: 'seamline_commit_seconds_bucket{job="seamline-well",instance="a",le="+Inf"}', values: 0+60x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineCommitsSlow
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "Commits of a are slow."}
  - interval: 1m
    input_series:
      - {series: 'seamline_ticks_late_total{job="seamline",instance="a"}', values: 0+36x25}
      - {series: 'seamline_tick_seconds_count{job="seamline",instance="a"}', values: 0+1800x25}
      - {series: 'seamline_ticks_late_total{job="seamline-well",instance="a"}', values: 0+9x25}
      - {series: 'seamline_tick_seconds_count{job="seamline-well",instance="a"}', values: 0+1800x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineTicksLate
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "Ticks of a outlast their period."}
  - interval: 1m
    input_series:
      - {series: 'seamline_node_busy_seconds_total{job="seamline",instance="a"}', values: 0+55x25}
      - {series: 'seamline_node_busy_seconds_total{job="seamline-well",instance="a"}', values: 0+30x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineNodeBusy
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "A node of a is nearly always busy."}
  - interval: 1m
    input_series:
      - {series: 'seamline_backlog_drops_total{job="seamline",instance="a"}', values: 0+60x25}
      - {series: 'seamline_refusals_total{job="seamline",instance="b",limit="waiting_work"}', values: 0+60x25}
      - {series: 'seamline_refusals_total{job="seamline-well",instance="a",limit="bad_token"}', values: 0+60x25}
      - {series: 'seamline_backlog_drops_total{job="seamline-well",instance="a"}', values: 7x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineOverloaded
        exp_alerts:
          - exp_labels: {severity: critical, job: seamline, instance: a}
            exp_annotations: {summary: "a sheds load."}
          - exp_labels: {severity: critical, job: seamline, instance: b}
            exp_annotations: {summary: "b sheds load."}
  - interval: 1m
    input_series:
      - {series: 'seamline_handoff_pause_seconds_bucket{job="seamline",instance="a",le="0.025"}', values: 0+60x25}
      - {series: 'seamline_handoff_pause_seconds_bucket{job="seamline",instance="a",le="1.0"}', values: 0+120x25}
      - {series: 'seamline_handoff_pause_seconds_bucket{job="seamline",instance="a",le="+Inf"}', values: 0+120x25}
      - {series: 'seamline_handoff_pause_seconds_bucket{job="seamline-well",instance="a",le="0.025"}', values: 0+60x25}
      - {series: 'seamline_handoff_pause_seconds_bucket{job="seamline-well",instance="a",le="1.0"}', values: 0+60x25}
      - {series: 'seamline_handoff_pause_seconds_bucket{job="seamline-well",instance="a",le="+Inf"}', values: 0+60x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineHandoffsSlow
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "Handoffs from a pause for long."}
  - interval: 1m
    input_series:
      - {series: 'seamline_node_replacements_total{job="seamline",instance="a"}', values: 0x15 1x10}
      - {series: 'seamline_node_replacements_total{job="seamline-well",instance="a"}', values: 7x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineNodesReplaced
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "A node of a stopped and was replaced."}
  - interval: 1m
    input_series:
      - {series: 'seamline_connections{job="seamline",instance="a"}', values: 950x25}
      - {series: 'seamline_connections_limit{job="seamline",instance="a"}', values: 1000x25}
      - {series: 'seamline_connections{job="seamline-well",instance="a"}', values: 800x25}
      - {series: 'seamline_connections_limit{job="seamline-well",instance="a"}', values: 1000x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineConnectionsNearLimit
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "a is nearly full."}
  - interval: 1m
    input_series:
      - {series: 'seamline_handler_failures_total{job="seamline",instance="a",kind="player",trigger="action",record="Drink"}', values: 0x15 1x10}
      - {series: 'seamline_handler_failures_total{job="seamline-well",instance="a",kind="player",trigger="action",record="Drink"}', values: 7x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineHandlerFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, kind: player, trigger: action, record: Drink}
            exp_annotations: {summary: "The action handler of player for Drink fails."}
  - interval: 1m
    input_series:
      - {series: 'seamline_limits_met_total{job="seamline",instance="a",limit="state_bytes"}', values: 0x15 1x10}
      - {series: 'seamline_limits_met_total{job="seamline-well",instance="a",limit="state_bytes"}', values: 7x25}
      - {series: 'seamline_limits_met_total{job="seamline-well",instance="a",limit="tick_signals"}', values: 0+9x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineLimitMet
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, limit: state_bytes}
            exp_annotations: {summary: "Work fails at the limit state_bytes."}
  - interval: 1m
    input_series:
      - {series: 'seamline_failed_timers{job="seamline",instance="a"}', values: 1x25}
      - {series: 'seamline_failed_timers{job="seamline-well",instance="a"}', values: 0x19 1x5}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineTimersFailed
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline}
            exp_annotations: {summary: "A timer keeps failing."}
  - interval: 1m
    input_series:
      - {series: 'seamline_handler_slow_total{job="seamline",instance="a",kind="player",trigger="action",record="Drink"}', values: 0+2x25}
      - {series: 'seamline_handler_slow_total{job="seamline-well",instance="a",kind="player",trigger="action",record="Drink"}', values: 0x15 3x10}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineHandlerSlow
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, kind: player, trigger: action, record: Drink}
            exp_annotations: {summary: "The action handler of player for Drink is slow."}
  - interval: 1m
    input_series:
      - {series: 'seamline_outbox_waiting{job="seamline",instance="a",target="sink:crm"}', values: 5000x25}
      - {series: 'seamline_outbox_waiting{job="seamline-well",instance="a",target="sink:crm"}', values: 20x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineOutboxBehind
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, target: "sink:crm"}
            exp_annotations: {summary: "Deliveries to sink:crm pile up."}
  - interval: 1m
    input_series:
      - {series: 'seamline_outbox_dead_letters{job="seamline",instance="a",target="sink:crm"}', values: 1x25}
      - {series: 'seamline_outbox_dead_letters{job="seamline-well",instance="a",target="sink:crm"}', values: 0x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, target: "sink:crm"}
            exp_annotations: {summary: "Events for sink:crm have used up their tries."}
  - interval: 1m
    input_series:
      - {series: 'seamline_stuck_matches{job="seamline",instance="a"}', values: 1x25}
      - {series: 'seamline_stuck_matches{job="seamline-well",instance="a"}', values: 0x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineMatchesStuck
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline}
            exp_annotations: {summary: "A match is stuck."}
  - interval: 1m
    input_series:
      - {series: 'seamline_rows_set_aside{job="seamline",instance="a"}', values: 1x25}
      - {series: 'seamline_rows_set_aside{job="seamline-well",instance="a"}', values: 0x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineRowsSetAside
        exp_alerts:
          - exp_labels: {severity: critical, job: seamline}
            exp_annotations: {summary: "The row of an entity cannot be read."}
  - interval: 1m
    input_series:
      - {series: 'seamline_http_seconds_count{job="seamline",instance="a",route="GET /v1/players/{id}/wallet",status="200"}', values: 0+60x25}
      - {series: 'seamline_http_seconds_count{job="seamline",instance="a",route="GET /v1/players/{id}/wallet",status="503"}', values: 0+2x25}
      - {series: 'seamline_http_seconds_count{job="seamline",instance="a",route="refused",status="503"}', values: 0+2x25}
      - {series: 'seamline_http_seconds_count{job="seamline",instance="a",route="GET /console/api/cluster",status="200"}', values: 0+600x25}
      - {series: 'seamline_http_seconds_count{job="seamline-well",instance="a",route="GET /v1/players/{id}/wallet",status="200"}', values: 0+60x25}
      - {series: 'seamline_http_seconds_count{job="seamline-well",instance="a",route="GET /v1/players/{id}/wallet",status="503"}', values: 0+1x25}
      - {series: 'seamline_http_seconds_count{job="seamline-well",instance="a",route="GET /console/api/cluster",status="503"}', values: 0+60x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineApiFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "Calls of the API fail on a."}
  - interval: 1m
    input_series:
      - {series: 'jvm_gc_live_data_size_bytes{job="seamline",instance="a"}', values: 95x25}
      - {series: 'jvm_gc_max_data_size_bytes{job="seamline",instance="a"}', values: 100x25}
      - {series: 'jvm_gc_live_data_size_bytes{job="seamline-well",instance="a"}', values: 50x25}
      - {series: 'jvm_gc_max_data_size_bytes{job="seamline-well",instance="a"}', values: 100x25}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineHeapNearlyFull
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, instance: a}
            exp_annotations: {summary: "The heap of a is nearly full."}
  - interval: 1m
    input_series:
      - {series: 'seamline_outbox_unrouted_age_seconds{job="seamline",instance="a"}', values: 0x14 60+60x10}
      - {series: 'seamline_outbox_unrouted_age_seconds{job="seamline-well",instance="a"}', values: 0.1x19 90 0.1x4}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineEventsNotRouted
        exp_alerts:
          - exp_labels: {severity: critical, job: seamline}
            exp_annotations: {summary: "No server routes events."}
  - interval: 1m
    input_series:
      - {series: 'seamline_busy_slices_total{job="seamline",instance="a",kind="Bank",trigger="message",record="Pay"}', values: 0+60x25}
      - {series: 'seamline_busy_slices_total{job="seamline-well",instance="a",kind="Bank",trigger="message",record="Pay"}', values: 0x18 500x6}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineEntityBusy
        exp_alerts:
          - exp_labels: {severity: warning, job: seamline, kind: Bank, trigger: message, record: Pay}
            exp_annotations: {summary: "The message handler of Bank for Pay keeps an entity busy."}
  - interval: 1m
    input_series:
      - {series: 'seamline_set_aside_handlers{job="seamline",instance="a"}', values: 0x19 1x5}
      - {series: 'seamline_set_aside_handlers{job="seamline",instance="b"}', values: 0x19 1x5}
      - {series: 'seamline_set_aside_handlers{job="seamline-well",instance="a"}', values: 1x18 0x6}
    alert_rule_test:
      - eval_time: 20m
        alertname: SeamlineHandlersSetAside
        exp_alerts:
          - exp_labels: {severity: critical, job: seamline}
            exp_annotations: {summary: "A handler is set aside, and its work fails."}
