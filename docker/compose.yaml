# Trials with the server, the goalie and the runner as separate services. See docs/docker.md.
name: goalie

# No `image` here: Docker can fail when services build one name at once. Each gets its own, over the same layers.
x-goalie: &goalie
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      BASE_IMAGE: ${BASE_IMAGE:-python:3.12-slim}
  user: ${GOALIE_USER:-1000:1000}
  networks: [pitch]

x-client: &client
  <<: *goalie
  depends_on:
    mock: { condition: service_started, required: false }
    rcssserver: { condition: service_started, required: false }

x-server-address: &server-address
  pitch:
    aliases: [server]

services:
  # With auto_mode, a server exits once the runner has called time. The long wait keeps it from kicking off.
  mock:
    <<: *goalie
    profiles: [mock]
    networks: *server-address
    command: >-
      serve --bind 0.0.0.0
      server::synch_mode=true server::coach_w_referee=true server::half_time=-1
      server::game_logging=false server::text_logging=false
      server::auto_mode=true server::connect_wait=1000000 server::game_over_wait=40

  rcssserver:
    image: ${RCSSSERVER_IMAGE:-name-your-image-in-rcssserver_image}
    profiles: [rcssserver]
    networks: *server-address
    user: ${GOALIE_USER:-1000:1000}
    environment:
      RCSS_CONF_DIR: /tmp
    entrypoint: ${RCSSSERVER_PROGRAM:-rcssserver}
    command: >-
      server::synch_mode=true server::coach_w_referee=true server::half_time=-1
      server::game_logging=false server::text_logging=false
      server::auto_mode=true server::connect_wait=1000000 server::game_over_wait=40

  goalie:
    <<: *client
    command: play --host server --port 6000 --policy ${POLICY:-champion}

  trials:
    <<: *client
    volumes: ["./results:/results"]
    command: >-
      trial --server server:6000 --await-goalie --end-match
      --scenario ${SCENARIO:-paper} -n ${TRIALS:-200} --seed ${SEED:-0} --out /results/${RUN:-run}

  # If the runner fails, this is never started, and `docker compose up` fails too.
  report:
    <<: *goalie
    volumes: ["./results:/results"]
    depends_on:
      trials: { condition: service_completed_successfully }
    command: report /results/${RUN:-run}

networks:
  pitch:
    internal: true
