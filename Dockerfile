FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/athas uv sync --locked --no-editable --extra postgresql

FROM python:3.13-slim
RUN useradd --system athas && install -d -o athas /data
COPY --from=build /opt/athas /opt/athas
ENV PATH=/opt/athas/bin:$PATH ATHAS_HOME=/data
USER athas
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["athas", "--host", "0.0.0.0"]
