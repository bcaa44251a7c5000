# From the root of the project: docker build -f deploy/Dockerfile -t pizza-marathon .

FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/pizza-marathon \
    && /opt/pizza-marathon/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/pizza-marathon /opt/pizza-marathon
RUN useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin pizza-marathon \
    && install -d -m 700 -o pizza-marathon -g pizza-marathon /data
ENV PATH=/opt/pizza-marathon/bin:$PATH \
    DATABASE_PATH=/data/pizza-marathon.db \
    HTTP_LISTEN=0.0.0.0:8080
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8080); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["pizza-marathon"]
CMD ["run"]
