apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 2
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      terminationGracePeriodSeconds: 30  # the pause below, and then HONESTONE_SHUTDOWN_SECONDS
      containers:
        - name: api
          image: honestone
          command: [honestone, serve]
          ports:
            - {name: http, containerPort: 8000}
          envFrom:
            - configMapRef: {name: settings}
            - configMapRef: {name: aws}
          env:
            - {name: HONESTONE_PROCESSES, value: "2"}
            - name: HONESTONE_API_KEYS
              valueFrom:
                secretKeyRef: {name: secrets, key: HONESTONE_API_KEYS}
            - name: HONESTONE_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: secrets, key: HONESTONE_DATABASE_URL}
            - name: AWS_ACCESS_KEY_ID
              valueFrom:
                secretKeyRef: {name: secrets, key: AWS_ACCESS_KEY_ID, optional: true}
            - name: AWS_SECRET_ACCESS_KEY
              valueFrom:
                secretKeyRef: {name: secrets, key: AWS_SECRET_ACCESS_KEY, optional: true}
          # The API listens once the catalogue is set up, which may take a migration.
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 300
          # Not /ready, which fails without Redis or a worker. That would take out every pod, while queries still work.
          readinessProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}  # until the Service has stopped sending requests here
          resources:
            requests: {cpu: "2", memory: 4Gi, ephemeral-storage: 60Gi}
            limits: {memory: 8Gi, ephemeral-storage: 60Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector: {app: api}
  ports:
    - {name: http, port: 8000, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: api}
