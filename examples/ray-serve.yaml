# Deploy it with: serve deploy examples/ray-serve.yaml
# Each node needs Korrektur with its `ray` extra, and KORREKTUR_TOKEN in the environment of `ray start`.
http_options:
  host: 127.0.0.1 # for a proxy with HTTPS on each node; 0.0.0.0 serves the network in clear
  port: 8081

applications:
  - name: korrektur
    import_path: korrektur.http.cluster:application
    args: # the options of `korrektur serve --http`
      commercial: false
      max_characters: 100000
    deployments:
      - name: korrektur
        num_replicas: 2
        ray_actor_options:
          num_cpus: 1
          num_gpus: 0 # 1 gives each replica a GPU, and 0.5 lets two share one
