# Copy secrets.example.env to secrets.env and fill it in, change the values below, and then:
#
#   kubectl create namespace honestone
#   kubectl apply -k docker/kubernetes
#
# PostgreSQL and the bucket hold all the state, and are yours to provide.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: honestone

images:
  - name: honestone
    newName: REGISTRY/honestone
    newTag: 0.1.0

configMapGenerator:
  - name: settings
    literals:
      - HONESTONE_STORE_URL=s3://BUCKET/honestone
      - HONESTONE_IMPORT_PREFIXES=
      - HONESTONE_REDIS_URL=redis://redis
      - HONESTONE_DASK_SCHEDULER=tcp://dask-scheduler:8786
  - name: aws
    literals:
      - AWS_REGION=us-east-1  # add AWS_ENDPOINT_URL for a store that is not Amazon's

secretGenerator:
  - name: secrets
    envs: [secrets.env]

resources:
  - api.yaml
  - worker.yaml
  - redis.yaml
  - dask.yaml
  - network.yaml
