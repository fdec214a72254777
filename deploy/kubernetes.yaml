# Three servers behind one service. Push the image of deploy/Dockerfile, name it below, and bring a PostgreSQL:
#   kubectl create secret generic arena --from-literal=db='postgres://USER:PASSWORD@HOST/DATABASE' \
#     --from-literal=issuer=https://HOST/ --from-literal=jwks=https://HOST/.well-known/jwks.json \
#     --from-literal=token="$(openssl rand -hex 32)" --from-literal=read-token="$(openssl rand -hex 32)"
#   kubectl apply -f deploy/kubernetes.yaml
# prometheus-kubernetes.yaml scrapes them. This prints the token that opens the console:
#   kubectl get secret arena -o jsonpath='{.data.token}' | base64 -d
apiVersion: apps/v1
kind: Deployment
metadata:
  name: arena
spec:
  replicas: 3
  selector:
    matchLabels: {app: arena}
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {app: arena}
    spec:
      # The preStop hook, and then a drain of up to 35 s.
      terminationGracePeriodSeconds: 45
      # A service named seamline would otherwise set SEAMLINE_PORT, and variables that a server refuses.
      enableServiceLinks: false
      automountServiceAccountToken: false
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: arena}
      containers:
        - name: server
          image: seamline-arena
          ports:
            - {name: clients, containerPort: 7777}
            - {name: links, containerPort: 7800}
            - {name: probes, containerPort: 7801}
          env:
            - name: SEAMLINE_DB
              valueFrom:
                secretKeyRef: {name: arena, key: db}
            - name: SEAMLINE_API_TOKEN
              valueFrom:
                secretKeyRef: {name: arena, key: token}
            - name: SEAMLINE_API_READ_TOKEN
              valueFrom:
                secretKeyRef: {name: arena, key: read-token}
            - name: SEAMLINE_LINK_HOST
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            # On the clients' port, a login storm could shut the probes out, and have a healthy server restarted.
            - {name: SEAMLINE_PROBE_PORT, value: "7801"}
            # Who may play: see docs/login.md. A server with no login does not start.
            - name: SEAMLINE_JWT_ISSUER
              valueFrom:
                secretKeyRef: {name: arena, key: issuer}
            - name: SEAMLINE_JWKS_URL
              valueFrom:
                secretKeyRef: {name: arena, key: jwks}
            - {name: SEAMLINE_JWT_AUDIENCE, value: arena}
          resources:
            # No CPU limit: throttling stalls ticks.
            requests: {cpu: "2", memory: 1Gi}
            limits: {memory: 1Gi}
          # The port opens only after a migration, so raise the threshold if yours takes over two minutes.
          startupProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 1
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 5
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 1
          lifecycle:
            # Lets the service forget this pod first, so that the clients which it sends away do not come back to it.
            preStop:
              exec:
                command: [sleep, "5"]
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            # Netty unpacks its native library here.
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: arena
spec:
  selector: {app: arena}
  ports:
    - {name: clients, port: 7777, targetPort: clients}
---
# Names each pod for Prometheus, also one that is not ready, which is when its metrics are needed most.
apiVersion: v1
kind: Service
metadata:
  name: arena-pods
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: arena}
  ports:
    - {name: clients, port: 7777, targetPort: clients}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: arena
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: arena}
