apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  replicas: 2
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      terminationGracePeriodSeconds: 30
      containers:
        - name: worker
          image: honestone
          command: [honestone-worker]
          envFrom:
            - configMapRef: {name: settings}
            - configMapRef: {name: aws}
          env:
            - name: HONESTONE_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: secrets, key: HONESTONE_DATABASE_URL}
            - name: AWS_ACCESS_KEY_ID
              valueFrom:
                secretKeyRef: {name: secrets, key: AWS_ACCESS_KEY_ID, optional: true}
            - name: AWS_SECRET_ACCESS_KEY
              valueFrom:
                secretKeyRef: {name: secrets, key: AWS_SECRET_ACCESS_KEY, optional: true}
          readinessProbe:
            exec: {command: [honestone-worker, --check]}
            periodSeconds: 30
            timeoutSeconds: 20
          # The check also fails while PostgreSQL is away, which running jobs outlast. So it has ten minutes.
          livenessProbe:
            exec: {command: [honestone-worker, --check]}
            periodSeconds: 60
            timeoutSeconds: 20
            failureThreshold: 10
          # A worker takes its threads and its memory from these limits.
          resources:
            requests: {cpu: "4", memory: 16Gi, ephemeral-storage: 100Gi}
            limits: {cpu: "4", memory: 16Gi, ephemeral-storage: 100Gi}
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
