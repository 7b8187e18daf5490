FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/stvith \
    && /opt/stvith/bin/pip install --no-cache-dir -c constraints.txt ".[production]"

FROM python:3.11-slim
COPY --from=build /opt/stvith /opt/stvith
RUN useradd --create-home stvith && install -d -o stvith -m 700 /data
ENV PATH="/opt/stvith/bin:$PATH" STVITH_HOME=/data PYTHONUNBUFFERED=1
USER stvith
WORKDIR /home/stvith
EXPOSE 8000
CMD ["stvith", "serve", "--host", "0.0.0.0"]
