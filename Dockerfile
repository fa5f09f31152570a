FROM python:3.13.7-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml requirements-hosting.txt README.md LICENSE ./
COPY app app
COPY migrations migrations
COPY static static
COPY templates templates
RUN python -m venv /opt/clock \
    && /opt/clock/bin/pip install --no-cache-dir --requirement requirements-hosting.txt .

FROM python:3.13.7-slim-bookworm
RUN useradd --uid 10001 --no-create-home clock && install --directory --owner=clock /data
COPY --from=build /opt/clock /opt/clock
# CLOCK_IN_CONTAINER makes the command read DATABASE_URL, and refuse a SQLite file outside a volume.
ENV CLOCK_IN_CONTAINER=1 CLOCK_DATA_DIR=/data PATH=/opt/clock/bin:$PATH
# Some platforms refuse a VOLUME line, so mount /data yourself.
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=15s --start-period=15s \
    CMD ["python", "-c", "import http.client, os; web = http.client.HTTPConnection('127.0.0.1', int(os.getenv('PORT') or 8000)); web.request('GET', '/healthz'); assert web.getresponse().status == 200"]
# Hosting platforms set PORT. The command itself ignores it, so it is passed as --port here.
CMD ["sh", "-c", "exec clock-patience --host 0.0.0.0 --port ${PORT:-8000}"]
