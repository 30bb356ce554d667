# Any base with Python 3.11 or later and its venv module will do.
ARG BASE_IMAGE=python:3.12-slim

FROM ${BASE_IMAGE} AS build
COPY . /source
RUN python3 -m venv /opt/goalie && /opt/goalie/bin/pip install --no-cache-dir /source
# Only training needs the compiler, which is most of the size.
ARG WITH_TRAINING=false
RUN [ "$WITH_TRAINING" = true ] || /opt/goalie/bin/pip uninstall --yes numba llvmlite pip setuptools

FROM ${BASE_IMAGE}
COPY --from=build /opt/goalie /opt/goalie
ENV PATH=/opt/goalie/bin:$PATH HOME=/tmp
USER 1000:1000
WORKDIR /tmp
ENTRYPOINT ["goalie"]
