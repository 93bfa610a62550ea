# Untried: this image has never been built. docs/service.md says how to run it.
FROM python:3.11-slim

# "http,cuda" adds the libraries for an NVIDIA GPU.
ARG EXTRAS=http
RUN --mount=type=bind,target=/source pip install --no-cache-dir "/source[${EXTRAS}]"

RUN useradd --create-home korrektur && install --directory --owner korrektur /home/korrektur/.cache
USER korrektur
WORKDIR /home/korrektur
# The models, which the first start downloads.
VOLUME /home/korrektur/.cache

EXPOSE 8081
HEALTHCHECK --start-period=30m CMD ["python", "-c", "import urllib.request as it; it.urlopen('http://127.0.0.1:8081/health')"]
# It does not start without KORREKTUR_TOKEN.
ENTRYPOINT ["korrektur", "serve", "--http", "8081", "--host", "0.0.0.0"]
