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
ENV CLOCK_DATA_DIR=/data PATH=/opt/clock/bin:$PATH
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["clock-patience", "--host", "0.0.0.0", "--port", "8000"]
