connections:
  registry: {url: "${REGISTRY_URL}", user: "${REGISTRY_USER}", password: "${REGISTRY_PASSWORD}"}

pipelines:
  parties:
    source: {type: log, connection: registry, tables: [public.organizations, public.addresses]}
    steps:
      - cleanse: {name: squeeze, phone: digits}
    targets:
      mdm:
        type: flat-file
        via: direct
        directory: out
        file-name: "{table}.{number}.sif"
        harden: {every: 24h, rows: 5000000}
        format:
          type: sif
          escape: true
          records:
            public.organizations: {type: P, subtype: O, fields: ["{operation}", "'REGISTRY'", id, name, phone]}
            public.addresses: {type: P, subtype: A, fields: ["{operation}", "'REGISTRY'", organization_id, kind, street, city]}
