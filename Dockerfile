FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/stvith \
    && /opt/stvith/bin/pip install --no-cache-dir -c constraints.txt ".[production]"

FROM python:3.11-slim
COPY --from=build /opt/stvith /opt/stvith
RUN useradd --create-home stvith && install -d -o stvith -m 700 /data
ENV PATH="/opt/stvith/bin:$PATH" PYTHONUNBUFFERED=1 STVITH_HOME=/data STVITH_BIND=0.0.0.0:8000
USER stvith
WORKDIR /home/stvith
EXPOSE 8000
CMD ["gunicorn", "--config", "python:stvith.gunicorn"]
