# A player for Softmax Coworld. docs/fielding.md has the whole way to a league.
#   docker build --platform=linux/amd64 --build-arg PACK=bots/mine.yaml -t mine .

# durable-rules has no wheels, so this stage has a C compiler.
FROM python:3.11-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE* ./
COPY engine engine
COPY advisors advisors
COPY rules rules
COPY grammars grammars
RUN python -m venv /opt/ruleplay && /opt/ruleplay/bin/pip install --no-cache-dir -c constraints.txt ".[advisor]"
# One game of each kind leaves the parsers' tables in the image, so a seat starts sooner.
RUN for game in nomic rumor cah; do /opt/ruleplay/bin/ruleplay play $game > /dev/null || exit 1; done

FROM python:3.11-slim-bookworm
COPY --from=build /opt/ruleplay /opt/ruleplay
ENV PATH=/opt/ruleplay/bin:$PATH
WORKDIR /player
COPY --chown=65534:65534 . .
# `check` leaves the parser of a pack's own grammar here.
ENV XDG_CACHE_HOME=/cache
RUN install -d -o 65534 /cache
USER 65534:65534
# A shipped name, or a file under bots/. The default plays whichever game the server opens with.
ARG PACK=champion
ENV PACK=$PACK
RUN ruleplay check "$PACK"
# `exec`, so that SIGTERM reaches the seat.
CMD ["sh", "-c", "exec ruleplay connect --pack \"$PACK\""]
