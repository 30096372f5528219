# In the unpacked archive: docker build -f service/Dockerfile -t millrace .
FROM debian:bookworm-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends openjdk-17-jre-headless curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/millrace --shell /usr/sbin/nologin millrace \
    && install -d -o millrace -g millrace -m 0750 /var/lib/millrace \
    && install -d /etc/millrace

COPY LICENSE NOTICE /opt/millrace/
COPY modules /opt/millrace/modules
COPY lib /opt/millrace/lib
COPY bin /opt/millrace/bin

ENV PATH=/opt/millrace/bin:$PATH \
    MILLRACE_LIB=/etc/millrace/lib \
    JAVA_OPTS=-XX:MaxRAMPercentage=60 \
    HEALTH_URL=http://127.0.0.1:8642/health/live

USER 10001:10001
# A command given with 'docker exec' thus finds millrace.yaml.
WORKDIR /etc/millrace
VOLUME /var/lib/millrace
EXPOSE 8642 61616

# The console's certificate would not name the loopback address.
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD curl --fail --silent --insecure --noproxy '*' --output /dev/null "$HEALTH_URL" || exit 1

ENTRYPOINT ["millrace"]
CMD ["run"]
