FROM python:3.11-slim-bookworm

# Open3D links these, though it needs no display.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgl1 libgomp1 libudev1 libx11-6 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home capture \
    && install -d -o capture -m 700 /data

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock /src

USER capture
ENV CAPTURE_DATA=/data CAPTURE_HOST=0.0.0.0 NUMBA_CACHE_DIR=/data/kernels
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["capture"]
CMD ["serve"]
