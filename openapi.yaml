openapi: 3.1.0
info:
  title: honestone
  description: 'Find the nodes that play the same role in a network.


    Upload a file with `POST /graphs`, start a job with `POST /jobs`, wait for it with `GET /jobs/{job}`, then query it.

    The examples use the graph that `honestone serve --demo` makes. To ask about your own, put its id in `graph`.

    For classes and anomalies, first run their examples under `POST /jobs`.'
  version: 0.1.0
paths:
  /embeddings/lookup:
    post:
      tags:
      - embeddings
      summary: Look Up Embeddings
      operationId: look_up_embeddings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Lookup'
            examples:
              demo:
                summary: With --demo
                value:
                  job: demo
                  nodes:
                  - hub-0
                  - hub-3
                  - member-0-1
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Embeddings'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /embeddings/{node}:
    get:
      tags:
      - embeddings
      summary: Get Embedding
      operationId: get_embedding
      parameters:
      - name: node
        in: path
        required: true
        schema:
          type: string
          description: A node's id, percent-encoded.
          title: Node
        description: A node's id, percent-encoded.
        examples:
          demo:
            summary: With --demo
            value: hub-0
      - name: job
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job's id or an alias. By default, the newest on `graph`.
          title: Job
        description: A job's id or an alias. By default, the newest on `graph`.
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the only graph that has such a result.
          title: Graph
        description: By default, the only graph that has such a result.
        examples:
          demo:
            summary: With --demo
            value: demo
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Embedding'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /neighbours:
    post:
      tags:
      - embeddings
      summary: Find Neighbours Of Vector
      description: As `GET /neighbours/{node}`, for any vector, such as the mean of several nodes'.
      operationId: find_neighbours_of_vector
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VectorSearch'
            examples:
              demo:
                summary: With --demo
                value:
                  job: demo
                  vector:
                  - 1
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
                  - 0
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NeighboursOfVector'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /neighbours/lookup:
    post:
      tags:
      - embeddings
      summary: Look Up Neighbours
      description: As `GET /neighbours/{node}`, for several nodes. Unknown ids are skipped and listed.
      operationId: look_up_neighbours
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NodesSearch'
            examples:
              demo:
                summary: With --demo
                value:
                  job: demo
                  nodes:
                  - hub-0
                  - hub-3
                  - member-0-1
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NeighboursOfNodes'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /neighbours/{node}:
    get:
      tags:
      - embeddings
      summary: Get Neighbours
      description: The `k` nodes whose vectors are closest by cosine, best first. Ties go to the lower id.
      operationId: get_neighbours
      parameters:
      - name: node
        in: path
        required: true
        schema:
          type: string
          description: A node's id, percent-encoded.
          title: Node
        description: A node's id, percent-encoded.
        examples:
          demo:
            summary: With --demo
            value: hub-0
      - name: where
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
          description: Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=`
            and `>`.
          title: Where
        description: Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=`
          and `>`.
      - name: exclude
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
          description: The ids of nodes to leave out.
          title: Exclude
        description: The ids of nodes to leave out.
      - name: k
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          default: 10
          title: K
      - name: job
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job's id or an alias. By default, the newest on `graph`.
          title: Job
        description: A job's id or an alias. By default, the newest on `graph`.
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the only graph that has such a result.
          title: Graph
        description: By default, the only graph that has such a result.
        examples:
          demo:
            summary: With --demo
            value: demo
      - name: in
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: Search this job's result, in the same `space`.
          title: In
        description: Search this job's result, in the same `space`.
      - name: type
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: Only nodes of this type.
          title: Type
        description: Only nodes of this type.
      - name: exact
        in: query
        required: false
        schema:
          type: boolean
          description: Scan every vector, even if the result has an index.
          default: false
          title: Exact
        description: Scan every vector, even if the result has an index.
      - name: explain
        in: query
        required: false
        schema:
          type: boolean
          description: Add the traits that each shares, and its largest difference.
          default: false
          title: Explain
        description: Add the traits that each shares, and its largest difference.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Neighbours'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /infer:
    post:
      tags:
      - new nodes
      summary: Infer Node
      description: What the job's own query would say of a new node, or of a known node with more edges. Nothing is stored.
      operationId: infer_node
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InferRequest'
            examples:
              embed:
                summary: Its vector
                value:
                  job: demo
                  node: newcomer
                  edges:
                  - - newcomer
                    - member-0-0
                  - - newcomer
                    - member-0-1
                  - - newcomer
                    - gate-0
              roles:
                summary: Its role
                value:
                  job: demo-roles
                  node: newcomer
                  edges:
                  - - newcomer
                    - member-0-0
                  - - newcomer
                    - member-0-1
                  - - newcomer
                    - gate-0
              links:
                summary: Its next links
                value:
                  job: demo-links
                  node: newcomer
                  edges:
                  - - newcomer
                    - member-0-0
                  - - newcomer
                    - member-0-1
                  - - newcomer
                    - gate-0
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/EmbedInferred'
                - $ref: '#/components/schemas/RolesInferred'
                - $ref: '#/components/schemas/LinksInferred'
                - $ref: '#/components/schemas/ClassifyInferred'
                - $ref: '#/components/schemas/AnomaliesInferred'
                title: Response Infer Node
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /graphs:
    post:
      tags:
      - graphs
      summary: Upload Graph
      description: 'Choose a `file` and leave the rest blank: the format, the separator, the header and the columns are inferred.'
      operationId: upload_graph
      parameters:
      - name: prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`respond-async` answers 202 as soon as the file has arrived.'
          title: Prefer
        description: '`respond-async` answers 202 as soon as the file has arrived.'
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A retry with the same key makes nothing new.
          title: Idempotency-Key
        description: A retry with the same key makes nothing new.
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Graph'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Graph'
          description: Accepted
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
                  description: 'A graph or a web log, in any of the formats, packed or not. With `parent`: the new edges,
                    if any.'
                nodes:
                  type: string
                  format: binary
                  description: A table of ids, so that nodes without edges exist. Its further columns are kept as attributes.
                features:
                  type: string
                  format: binary
                  description: A table of ids, then columns of numbers, categories, true and false, or dates. It may have
                    gaps.
                labels:
                  type: string
                  format: binary
                  description: A table of ids, then one column of classes or a 0/1 column for each class.
                remove:
                  type: string
                  format: binary
                  description: 'With `parent`: pairs whose edges go, with all their events. In a directed graph, a pair is
                    ordered.'
                name:
                  maxLength: 200
                  type: string
                  description: A label for people. By default, the parent's or the file's name.
                  example: ''
                parent:
                  pattern: ^[\w-]{1,32}$
                  type: string
                  description: 'A graph''s id. The new graph is a version of it: that graph with this upload''s changes.'
                  example: ''
                since:
                  type:
                  - string
                  - number
                  description: 'With `parent`: events before this time go.'
                  example: ''
                header:
                  type: boolean
                  description: Whether the first row names the columns.
                  example: ''
                separator:
                  type: string
                  description: One character, or `comma`, `semicolon`, `tab`, `pipe` or `spaces`.
                  example: ''
                encoding:
                  type: string
                  description: Needed only for text that is not UTF-8 and has no byte-order mark, such as `cp1252`.
                  example: ''
                skip_lines:
                  maximum: 1000000
                  minimum: 0
                  type: integer
                  description: Lines above the table. If given, no comment or title is looked for.
                  example: ''
                sheet:
                  type: string
                  description: The sheet of an xlsx file. By default, the first that has cells.
                  example: ''
                directed:
                  default: false
                  description: Keep which way each edge points. `hone-role` uses it.
                  title: Directed
                  type: boolean
                source_type:
                  pattern: ^[\w-]{1,32}$
                  type: string
                  description: With `user`, the source 42 becomes the node `user:42`.
                  example: ''
                target_type:
                  pattern: ^[\w-]{1,32}$
                  type: string
                  description: The same for targets. Give both types or neither.
                  example: ''
                numeric_ids:
                  default: false
                  description: Read ids that are numbers by value, so `1.0` and `01` are `1`.
                  title: Numeric Ids
                  type: boolean
                null_ids:
                  type: string
                  description: Ids that mean no node, such as `NULL,NA`. A row with one, or with an empty end, is no edge.
                  example: ''
                session_column:
                  type: string
                  description: Marks the file as a web log, with session ids here.
                  example: ''
                session_by:
                  type: string
                  description: Or cut sessions from these columns, such as `ip,user_agent`.
                  example: ''
                session_gap_minutes:
                  exclusiveMinimum: 0
                  maximum: 1000000.0
                  type: number
                  description: The pause that ends one; 30 by default.
                  example: ''
                time_column:
                  type: string
                  description: When each edge or event happened. It may be several columns, such as `date,time` or `date,hour`.
                  example: ''
                time_format:
                  type: string
                  description: '`day-first`, `month-first`, `seconds`, `milliseconds`, or a pattern such as `%d/%m/%Y %H:%M`.
                    For edges also `minutes`, `hours`, `days`, `weeks` or `years`.'
                  example: ''
                user_column:
                  type: string
                  description: The person who is logged in, where there is one.
                  example: ''
                attribute_columns:
                  type: string
                  description: What sessions are compared by. By default, all that helps.
                  example: ''
                identifier_column:
                  type: string
                  description: The attributes that each name one browser, such as a cookie. The surest comes first.
                  example: ''
                placeholders:
                  type: string
                  description: Values that mean nothing, beside the usual ones such as `-`.
                  example: ''
                decimal:
                  enum:
                  - point
                  - comma
                  type: string
                  description: The decimal mark of weights and features.
                  example: ''
                category_columns:
                  type: string
                  description: Features to read as categories whatever they look like, such as `zip,merchant_code`.
                  example: ''
                date_order:
                  enum:
                  - day-first
                  - month-first
                  type: string
                  description: How to read a date such as 03/04/2021 among the features.
                  example: ''
                format:
                  enum:
                  - edge-list
                  - adjacency-list
                  - adjacency-matrix
                  - matrix-market
                  - npz
                  - graphml
                  - gexf
                  - gml
                  - pajek
                  - node-link
                  - sif
                  - tgf
                  - lgl
                  - parquet
                  - xlsx
                  - json-lines
                  - access-log
                  - w3c-log
                  - iis-log
                  - load-balancer-log
                  - snowplow-tsv
                  - json-array
                  type: string
                  description: The kind of file.
                  example: ''
                source_column:
                  type: string
                  description: 'The column of each edge''s first end: a name, or 1, 2, ...'
                  example: ''
                target_column:
                  type: string
                  description: The column of each edge's second end.
                  example: ''
                weight_column:
                  type: string
                  description: Keep this column as weights, which may be negative. `hone-role` uses them.
                  example: ''
                id_attribute:
                  type: string
                  description: 'In GraphML and the like, what names the nodes: `id` or a label.'
                  example: ''
                uri:
                  maxLength: 2000
                  type: string
                  description: 'In place of `file`: an object or a folder of parts, as `s3://BUCKET/KEY` or `file:///PATH`,
                    for a worker to read. It must be under a prefix that the service lists.'
                  example: ''
              additionalProperties: false
          application/json:
            schema:
              anyOf:
              - additionalProperties: false
                properties:
                  name:
                    anyOf:
                    - maxLength: 200
                      type: string
                    - type: 'null'
                    description: A label for people. By default, the parent's or the file's name.
                    title: Name
                  parent:
                    anyOf:
                    - pattern: ^[\w-]{1,32}$
                      type: string
                    - type: 'null'
                    description: 'A graph''s id. The new graph is a version of it: that graph with this upload''s changes.'
                    title: Parent
                  since:
                    anyOf:
                    - type:
                      - string
                      - number
                    - type: 'null'
                    description: 'With `parent`: events before this time go.'
                    title: Since
                  directed:
                    default: false
                    description: Keep which way each edge points. `hone-role` uses it.
                    title: Directed
                    type: boolean
                  source_type:
                    anyOf:
                    - pattern: ^[\w-]{1,32}$
                      type: string
                    - type: 'null'
                    description: With `user`, the source 42 becomes the node `user:42`.
                    title: Source Type
                  target_type:
                    anyOf:
                    - pattern: ^[\w-]{1,32}$
                      type: string
                    - type: 'null'
                    description: The same for targets. Give both types or neither.
                    title: Target Type
                  numeric_ids:
                    default: false
                    description: Read ids that are numbers by value, so `1.0` and `01` are `1`.
                    title: Numeric Ids
                    type: boolean
                  null_ids:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: Ids that mean no node, such as `NULL,NA`. A row with one, or with an empty end, is no edge.
                    title: Null Ids
                  edges:
                    default: []
                    description: Needed, unless there is a `parent`.
                    items:
                      anyOf:
                      - maxItems: 2
                        minItems: 2
                        prefixItems:
                        - type:
                          - string
                          - number
                        - type:
                          - string
                          - number
                        type: array
                      - additionalProperties: false
                        properties:
                          source:
                            title: Source
                            type:
                            - string
                            - number
                          target:
                            title: Target
                            type:
                            - string
                            - number
                          weight:
                            anyOf:
                            - type: number
                            - type: 'null'
                            description: May be negative. If any edge has one, the others weigh 1.
                            title: Weight
                          time:
                            anyOf:
                            - type:
                              - string
                              - number
                            - type: 'null'
                            description: A date, or a count since 1970. If any edge has one, all need one.
                            title: Time
                        required:
                        - source
                        - target
                        title: EdgeObject
                        type: object
                    title: Edges
                    type: array
                  nodes:
                    default: []
                    description: Ids that should exist even with no edge.
                    items:
                      type:
                      - string
                      - number
                    title: Nodes
                    type: array
                  remove:
                    default: []
                    description: 'With `parent`: pairs whose edges go, with all their events. In a directed graph, a pair
                      is ordered.'
                    items:
                      maxItems: 2
                      minItems: 2
                      prefixItems:
                      - type:
                        - string
                        - number
                      - type:
                        - string
                        - number
                      type: array
                    title: Remove
                    type: array
                  time_format:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: '`day-first`, `month-first`, `seconds`, `milliseconds`, or a pattern such as `%d/%m/%Y %H:%M`.
                      For edges also `minutes`, `hours`, `days`, `weeks` or `years`.'
                    title: Time Format
                title: GraphJson
                type: object
              - additionalProperties: false
                properties:
                  name:
                    anyOf:
                    - maxLength: 200
                      type: string
                    - type: 'null'
                    description: A label for people. By default, the parent's or the file's name.
                    title: Name
                  parent:
                    anyOf:
                    - pattern: ^[\w-]{1,32}$
                      type: string
                    - type: 'null'
                    description: 'A graph''s id. The new graph is a version of it: that graph with this upload''s changes.'
                    title: Parent
                  since:
                    anyOf:
                    - type:
                      - string
                      - number
                    - type: 'null'
                    description: 'With `parent`: events before this time go.'
                    title: Since
                  header:
                    anyOf:
                    - type: boolean
                    - type: 'null'
                    description: Whether the first row names the columns.
                    title: Header
                  separator:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: One character, or `comma`, `semicolon`, `tab`, `pipe` or `spaces`.
                    title: Separator
                  encoding:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: Needed only for text that is not UTF-8 and has no byte-order mark, such as `cp1252`.
                    title: Encoding
                  skip_lines:
                    anyOf:
                    - maximum: 1000000
                      minimum: 0
                      type: integer
                    - type: 'null'
                    description: Lines above the table. If given, no comment or title is looked for.
                    title: Skip Lines
                  sheet:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: The sheet of an xlsx file. By default, the first that has cells.
                    title: Sheet
                  directed:
                    default: false
                    description: Keep which way each edge points. `hone-role` uses it.
                    title: Directed
                    type: boolean
                  source_type:
                    anyOf:
                    - pattern: ^[\w-]{1,32}$
                      type: string
                    - type: 'null'
                    description: With `user`, the source 42 becomes the node `user:42`.
                    title: Source Type
                  target_type:
                    anyOf:
                    - pattern: ^[\w-]{1,32}$
                      type: string
                    - type: 'null'
                    description: The same for targets. Give both types or neither.
                    title: Target Type
                  numeric_ids:
                    default: false
                    description: Read ids that are numbers by value, so `1.0` and `01` are `1`.
                    title: Numeric Ids
                    type: boolean
                  null_ids:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: Ids that mean no node, such as `NULL,NA`. A row with one, or with an empty end, is no edge.
                    title: Null Ids
                  session_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: Marks the file as a web log, with session ids here.
                    title: Session Column
                  session_by:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: Or cut sessions from these columns, such as `ip,user_agent`.
                    title: Session By
                  session_gap_minutes:
                    anyOf:
                    - exclusiveMinimum: 0
                      maximum: 1000000.0
                      type: number
                    - type: 'null'
                    description: The pause that ends one; 30 by default.
                    title: Session Gap Minutes
                  time_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: When each edge or event happened. It may be several columns, such as `date,time` or `date,hour`.
                    title: Time Column
                  time_format:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: '`day-first`, `month-first`, `seconds`, `milliseconds`, or a pattern such as `%d/%m/%Y %H:%M`.
                      For edges also `minutes`, `hours`, `days`, `weeks` or `years`.'
                    title: Time Format
                  user_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: The person who is logged in, where there is one.
                    title: User Column
                  attribute_columns:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: What sessions are compared by. By default, all that helps.
                    title: Attribute Columns
                  identifier_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: The attributes that each name one browser, such as a cookie. The surest comes first.
                    title: Identifier Column
                  placeholders:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: Values that mean nothing, beside the usual ones such as `-`.
                    title: Placeholders
                  decimal:
                    anyOf:
                    - enum:
                      - point
                      - comma
                      type: string
                    - type: 'null'
                    description: The decimal mark of weights and features.
                    title: Decimal
                  category_columns:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: Features to read as categories whatever they look like, such as `zip,merchant_code`.
                    title: Category Columns
                  date_order:
                    anyOf:
                    - enum:
                      - day-first
                      - month-first
                      type: string
                    - type: 'null'
                    description: How to read a date such as 03/04/2021 among the features.
                    title: Date Order
                  format:
                    anyOf:
                    - enum:
                      - edge-list
                      - adjacency-list
                      - adjacency-matrix
                      - matrix-market
                      - npz
                      - graphml
                      - gexf
                      - gml
                      - pajek
                      - node-link
                      - sif
                      - tgf
                      - lgl
                      - parquet
                      - xlsx
                      - json-lines
                      - access-log
                      - w3c-log
                      - iis-log
                      - load-balancer-log
                      - snowplow-tsv
                      - json-array
                      type: string
                    - type: 'null'
                    description: The kind of file.
                    title: Format
                  source_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: 'The column of each edge''s first end: a name, or 1, 2, ...'
                    title: Source Column
                  target_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: The column of each edge's second end.
                    title: Target Column
                  weight_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: Keep this column as weights, which may be negative. `hone-role` uses them.
                    title: Weight Column
                  id_attribute:
                    anyOf:
                    - type: string
                    - type: 'null'
                    description: 'In GraphML and the like, what names the nodes: `id` or a label.'
                    title: Id Attribute
                  uri:
                    maxLength: 2000
                    type: string
                    description: 'In place of `file`: an object or a folder of parts, as `s3://BUCKET/KEY` or `file:///PATH`,
                      for a worker to read. It must be under a prefix that the service lists.'
                title: GraphUri
                type: object
                required:
                - uri
            example:
              edges:
              - - Ana
                - Bo
              - - Bo
                - Cy
              - - Cy
                - Ana
              - - Cy
                - Di
    get:
      tags:
      - graphs
      summary: List Graphs
      description: Newest first.
      operationId: list_graphs
      parameters:
      - name: lineage
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[\w-]{1,32}$
          - type: 'null'
          description: 'Only the graphs with this `lineage`: one graph''s versions.'
          title: Lineage
        description: 'Only the graphs with this `lineage`: one graph''s versions.'
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          description: The most items on a page.
          default: 100
          title: Limit
        description: The most items on a page.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Graph_'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /graphs/preview:
    post:
      tags:
      - graphs
      summary: Preview Graph
      description: A dry run of an upload, which stores nothing.
      operationId: preview_graph
      requestBody:
        content:
          multipart/form-data:
            schema:
              properties:
                file:
                  type: string
                  format: binary
                  description: 'A graph or a web log, in any of the formats, packed or not. With `parent`: the new edges,
                    if any.'
                nodes:
                  type: string
                  format: binary
                  description: A table of ids, so that nodes without edges exist. Its further columns are kept as attributes.
                features:
                  type: string
                  format: binary
                  description: A table of ids, then columns of numbers, categories, true and false, or dates. It may have
                    gaps.
                labels:
                  type: string
                  format: binary
                  description: A table of ids, then one column of classes or a 0/1 column for each class.
                remove:
                  type: string
                  format: binary
                  description: 'With `parent`: pairs whose edges go, with all their events. In a directed graph, a pair is
                    ordered.'
                name:
                  type: string
                  maxLength: 200
                  description: A label for people. By default, the parent's or the file's name.
                  example: ''
                parent:
                  type: string
                  pattern: ^[\w-]{1,32}$
                  description: 'A graph''s id. The new graph is a version of it: that graph with this upload''s changes.'
                  example: ''
                since:
                  type:
                  - string
                  - number
                  description: 'With `parent`: events before this time go.'
                  example: ''
                header:
                  type: boolean
                  description: Whether the first row names the columns.
                  example: ''
                separator:
                  type: string
                  description: One character, or `comma`, `semicolon`, `tab`, `pipe` or `spaces`.
                  example: ''
                encoding:
                  type: string
                  description: Needed only for text that is not UTF-8 and has no byte-order mark, such as `cp1252`.
                  example: ''
                skip_lines:
                  type: integer
                  maximum: 1000000.0
                  minimum: 0.0
                  description: Lines above the table. If given, no comment or title is looked for.
                  example: ''
                sheet:
                  type: string
                  description: The sheet of an xlsx file. By default, the first that has cells.
                  example: ''
                directed:
                  type: boolean
                  title: Directed
                  description: Keep which way each edge points. `hone-role` uses it.
                  default: false
                source_type:
                  type: string
                  pattern: ^[\w-]{1,32}$
                  description: With `user`, the source 42 becomes the node `user:42`.
                  example: ''
                target_type:
                  type: string
                  pattern: ^[\w-]{1,32}$
                  description: The same for targets. Give both types or neither.
                  example: ''
                numeric_ids:
                  type: boolean
                  title: Numeric Ids
                  description: Read ids that are numbers by value, so `1.0` and `01` are `1`.
                  default: false
                null_ids:
                  type: string
                  description: Ids that mean no node, such as `NULL,NA`. A row with one, or with an empty end, is no edge.
                  example: ''
                session_column:
                  type: string
                  description: Marks the file as a web log, with session ids here.
                  example: ''
                session_by:
                  type: string
                  description: Or cut sessions from these columns, such as `ip,user_agent`.
                  example: ''
                session_gap_minutes:
                  type: number
                  maximum: 1000000.0
                  exclusiveMinimum: 0.0
                  description: The pause that ends one; 30 by default.
                  example: ''
                time_column:
                  type: string
                  description: When each edge or event happened. It may be several columns, such as `date,time` or `date,hour`.
                  example: ''
                time_format:
                  type: string
                  description: '`day-first`, `month-first`, `seconds`, `milliseconds`, or a pattern such as `%d/%m/%Y %H:%M`.
                    For edges also `minutes`, `hours`, `days`, `weeks` or `years`.'
                  example: ''
                user_column:
                  type: string
                  description: The person who is logged in, where there is one.
                  example: ''
                attribute_columns:
                  type: string
                  description: What sessions are compared by. By default, all that helps.
                  example: ''
                identifier_column:
                  type: string
                  description: The attributes that each name one browser, such as a cookie. The surest comes first.
                  example: ''
                placeholders:
                  type: string
                  description: Values that mean nothing, beside the usual ones such as `-`.
                  example: ''
                decimal:
                  type: string
                  enum:
                  - point
                  - comma
                  description: The decimal mark of weights and features.
                  example: ''
                category_columns:
                  type: string
                  description: Features to read as categories whatever they look like, such as `zip,merchant_code`.
                  example: ''
                date_order:
                  type: string
                  enum:
                  - day-first
                  - month-first
                  description: How to read a date such as 03/04/2021 among the features.
                  example: ''
                format:
                  type: string
                  enum:
                  - edge-list
                  - adjacency-list
                  - adjacency-matrix
                  - matrix-market
                  - npz
                  - graphml
                  - gexf
                  - gml
                  - pajek
                  - node-link
                  - sif
                  - tgf
                  - lgl
                  - parquet
                  - xlsx
                  - json-lines
                  - access-log
                  - w3c-log
                  - iis-log
                  - load-balancer-log
                  - snowplow-tsv
                  - json-array
                  description: The kind of file.
                  example: ''
                source_column:
                  type: string
                  description: 'The column of each edge''s first end: a name, or 1, 2, ...'
                  example: ''
                target_column:
                  type: string
                  description: The column of each edge's second end.
                  example: ''
                weight_column:
                  type: string
                  description: Keep this column as weights, which may be negative. `hone-role` uses them.
                  example: ''
                id_attribute:
                  type: string
                  description: 'In GraphML and the like, what names the nodes: `id` or a label.'
                  example: ''
                uri:
                  type: string
                  maxLength: 2000
                  description: 'In place of `file`: an object or a folder of parts, as `s3://BUCKET/KEY` or `file:///PATH`,
                    for a worker to read. It must be under a prefix that the service lists.'
                  example: ''
              additionalProperties: false
              type: object
          application/json:
            schema:
              anyOf:
              - properties:
                  name:
                    anyOf:
                    - type: string
                      maxLength: 200
                    - type: 'null'
                    title: Name
                    description: A label for people. By default, the parent's or the file's name.
                  parent:
                    anyOf:
                    - type: string
                      pattern: ^[\w-]{1,32}$
                    - type: 'null'
                    title: Parent
                    description: 'A graph''s id. The new graph is a version of it: that graph with this upload''s changes.'
                  since:
                    anyOf:
                    - type:
                      - string
                      - number
                    - type: 'null'
                    title: Since
                    description: 'With `parent`: events before this time go.'
                  directed:
                    type: boolean
                    title: Directed
                    description: Keep which way each edge points. `hone-role` uses it.
                    default: false
                  source_type:
                    anyOf:
                    - type: string
                      pattern: ^[\w-]{1,32}$
                    - type: 'null'
                    title: Source Type
                    description: With `user`, the source 42 becomes the node `user:42`.
                  target_type:
                    anyOf:
                    - type: string
                      pattern: ^[\w-]{1,32}$
                    - type: 'null'
                    title: Target Type
                    description: The same for targets. Give both types or neither.
                  numeric_ids:
                    type: boolean
                    title: Numeric Ids
                    description: Read ids that are numbers by value, so `1.0` and `01` are `1`.
                    default: false
                  null_ids:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Null Ids
                    description: Ids that mean no node, such as `NULL,NA`. A row with one, or with an empty end, is no edge.
                  edges:
                    items:
                      anyOf:
                      - prefixItems:
                        - type:
                          - string
                          - number
                        - type:
                          - string
                          - number
                        type: array
                        maxItems: 2
                        minItems: 2
                      - properties:
                          source:
                            type:
                            - string
                            - number
                            title: Source
                          target:
                            type:
                            - string
                            - number
                            title: Target
                          weight:
                            anyOf:
                            - type: number
                            - type: 'null'
                            title: Weight
                            description: May be negative. If any edge has one, the others weigh 1.
                          time:
                            anyOf:
                            - type:
                              - string
                              - number
                            - type: 'null'
                            title: Time
                            description: A date, or a count since 1970. If any edge has one, all need one.
                        additionalProperties: false
                        type: object
                        required:
                        - source
                        - target
                        title: EdgeObject
                    type: array
                    title: Edges
                    description: Needed, unless there is a `parent`.
                    default: []
                  nodes:
                    items:
                      type:
                      - string
                      - number
                    type: array
                    title: Nodes
                    description: Ids that should exist even with no edge.
                    default: []
                  remove:
                    items:
                      prefixItems:
                      - type:
                        - string
                        - number
                      - type:
                        - string
                        - number
                      type: array
                      maxItems: 2
                      minItems: 2
                    type: array
                    title: Remove
                    description: 'With `parent`: pairs whose edges go, with all their events. In a directed graph, a pair
                      is ordered.'
                    default: []
                  time_format:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Time Format
                    description: '`day-first`, `month-first`, `seconds`, `milliseconds`, or a pattern such as `%d/%m/%Y %H:%M`.
                      For edges also `minutes`, `hours`, `days`, `weeks` or `years`.'
                additionalProperties: false
                type: object
                title: GraphJson
              - properties:
                  name:
                    anyOf:
                    - type: string
                      maxLength: 200
                    - type: 'null'
                    title: Name
                    description: A label for people. By default, the parent's or the file's name.
                  parent:
                    anyOf:
                    - type: string
                      pattern: ^[\w-]{1,32}$
                    - type: 'null'
                    title: Parent
                    description: 'A graph''s id. The new graph is a version of it: that graph with this upload''s changes.'
                  since:
                    anyOf:
                    - type:
                      - string
                      - number
                    - type: 'null'
                    title: Since
                    description: 'With `parent`: events before this time go.'
                  header:
                    anyOf:
                    - type: boolean
                    - type: 'null'
                    title: Header
                    description: Whether the first row names the columns.
                  separator:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Separator
                    description: One character, or `comma`, `semicolon`, `tab`, `pipe` or `spaces`.
                  encoding:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Encoding
                    description: Needed only for text that is not UTF-8 and has no byte-order mark, such as `cp1252`.
                  skip_lines:
                    anyOf:
                    - type: integer
                      maximum: 1000000.0
                      minimum: 0.0
                    - type: 'null'
                    title: Skip Lines
                    description: Lines above the table. If given, no comment or title is looked for.
                  sheet:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Sheet
                    description: The sheet of an xlsx file. By default, the first that has cells.
                  directed:
                    type: boolean
                    title: Directed
                    description: Keep which way each edge points. `hone-role` uses it.
                    default: false
                  source_type:
                    anyOf:
                    - type: string
                      pattern: ^[\w-]{1,32}$
                    - type: 'null'
                    title: Source Type
                    description: With `user`, the source 42 becomes the node `user:42`.
                  target_type:
                    anyOf:
                    - type: string
                      pattern: ^[\w-]{1,32}$
                    - type: 'null'
                    title: Target Type
                    description: The same for targets. Give both types or neither.
                  numeric_ids:
                    type: boolean
                    title: Numeric Ids
                    description: Read ids that are numbers by value, so `1.0` and `01` are `1`.
                    default: false
                  null_ids:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Null Ids
                    description: Ids that mean no node, such as `NULL,NA`. A row with one, or with an empty end, is no edge.
                  session_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Session Column
                    description: Marks the file as a web log, with session ids here.
                  session_by:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Session By
                    description: Or cut sessions from these columns, such as `ip,user_agent`.
                  session_gap_minutes:
                    anyOf:
                    - type: number
                      maximum: 1000000.0
                      exclusiveMinimum: 0.0
                    - type: 'null'
                    title: Session Gap Minutes
                    description: The pause that ends one; 30 by default.
                  time_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Time Column
                    description: When each edge or event happened. It may be several columns, such as `date,time` or `date,hour`.
                  time_format:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Time Format
                    description: '`day-first`, `month-first`, `seconds`, `milliseconds`, or a pattern such as `%d/%m/%Y %H:%M`.
                      For edges also `minutes`, `hours`, `days`, `weeks` or `years`.'
                  user_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: User Column
                    description: The person who is logged in, where there is one.
                  attribute_columns:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Attribute Columns
                    description: What sessions are compared by. By default, all that helps.
                  identifier_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Identifier Column
                    description: The attributes that each name one browser, such as a cookie. The surest comes first.
                  placeholders:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Placeholders
                    description: Values that mean nothing, beside the usual ones such as `-`.
                  decimal:
                    anyOf:
                    - type: string
                      enum:
                      - point
                      - comma
                    - type: 'null'
                    title: Decimal
                    description: The decimal mark of weights and features.
                  category_columns:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Category Columns
                    description: Features to read as categories whatever they look like, such as `zip,merchant_code`.
                  date_order:
                    anyOf:
                    - type: string
                      enum:
                      - day-first
                      - month-first
                    - type: 'null'
                    title: Date Order
                    description: How to read a date such as 03/04/2021 among the features.
                  format:
                    anyOf:
                    - type: string
                      enum:
                      - edge-list
                      - adjacency-list
                      - adjacency-matrix
                      - matrix-market
                      - npz
                      - graphml
                      - gexf
                      - gml
                      - pajek
                      - node-link
                      - sif
                      - tgf
                      - lgl
                      - parquet
                      - xlsx
                      - json-lines
                      - access-log
                      - w3c-log
                      - iis-log
                      - load-balancer-log
                      - snowplow-tsv
                      - json-array
                    - type: 'null'
                    title: Format
                    description: The kind of file.
                  source_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Source Column
                    description: 'The column of each edge''s first end: a name, or 1, 2, ...'
                  target_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Target Column
                    description: The column of each edge's second end.
                  weight_column:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Weight Column
                    description: Keep this column as weights, which may be negative. `hone-role` uses them.
                  id_attribute:
                    anyOf:
                    - type: string
                    - type: 'null'
                    title: Id Attribute
                    description: 'In GraphML and the like, what names the nodes: `id` or a label.'
                  uri:
                    type: string
                    maxLength: 2000
                    description: 'In place of `file`: an object or a folder of parts, as `s3://BUCKET/KEY` or `file:///PATH`,
                      for a worker to read. It must be under a prefix that the service lists.'
                additionalProperties: false
                type: object
                required:
                - uri
                title: GraphUri
            example:
              edges:
              - - Ana
                - Bo
              - - Bo
                - Cy
              - - Cy
                - Ana
              - - Cy
                - Di
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Preview'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /graphs/{graph}:
    get:
      tags:
      - graphs
      summary: Get Graph
      operationId: get_graph
      parameters:
      - name: graph
        in: path
        required: true
        schema:
          type: string
          title: Graph
        examples:
          demo:
            summary: With --demo
            value: demo
      - name: wait
        in: query
        required: false
        schema:
          type: number
          maximum: 3600
          minimum: 0
          description: Seconds to wait for it to end.
          default: 0
          title: Wait
        description: Seconds to wait for it to end.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Graph'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - graphs
      summary: Delete Graph
      description: Its import, its jobs and their files go with it. A graph with an aliased result is kept, with a 409.
      operationId: delete_graph
      parameters:
      - name: graph
        in: path
        required: true
        schema:
          type: string
          title: Graph
      responses:
        '204':
          description: Successful Response
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs:
    post:
      tags:
      - jobs
      summary: Submit Job
      description: The job is recorded before this answers. Wait for it with `GET /jobs/{job}?wait=60`.
      operationId: submit_job
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A retry with the same key makes nothing new.
          title: Idempotency-Key
        description: A retry with the same key makes nothing new.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/EmbedHoneRoleRequest'
              - $ref: '#/components/schemas/EmbedHoneRequest'
              - $ref: '#/components/schemas/EmbedGraphstoneRequest'
              - $ref: '#/components/schemas/MotifsRequest'
              - $ref: '#/components/schemas/RolesRequest'
              - $ref: '#/components/schemas/LinksHoneRoleRequest'
              - $ref: '#/components/schemas/LinksHoneRequest'
              - $ref: '#/components/schemas/LinksGraphstoneRequest'
              - $ref: '#/components/schemas/ClassifyRequest'
              - $ref: '#/components/schemas/AnomaliesRequest'
              - $ref: '#/components/schemas/StitchHoneRoleRequest'
              - $ref: '#/components/schemas/StitchHoneRequest'
              - $ref: '#/components/schemas/StitchGraphstoneRequest'
              title: Body
            examples:
              embed:
                summary: Give each node a vector.
                value:
                  graph: demo
                  kind: embed
              motifs:
                summary: Count the graphlets with two to four nodes, at each node and edge.
                value:
                  graph: demo
                  kind: motifs
              roles:
                summary: Sort the nodes into roles, and describe each role by its motifs.
                value:
                  graph: demo
                  kind: roles
              links:
                summary: Predict the next links of a timed graph, or the missing links of any other, and say how far to trust
                  them.
                value:
                  graph: demo
                  kind: links
              classify:
                summary: Learn from the labelled nodes, and give every node a probability for each class.
                value:
                  graph: demo
                  kind: classify
                  labels:
                    hub-0: hub
                    hub-1: hub
                    hub-2: hub
                    gate-0: gate
                    gate-1: gate
                    gate-2: gate
                    stop-0: stop
                    stop-1: stop
                    stop-2: stop
              anomalies:
                summary: Score how odd each node is, or how like some known bad nodes, and say why.
                value:
                  graph: demo
                  kind: anomalies
              stitch:
                summary: Join a web log's sessions into visitors.
                value:
                  graph: demo-log
                  kind: stitch
              hone:
                summary: Embed as the HONE paper does.
                value:
                  graph: demo
                  method: hone
                  variant: P
              graphstone:
                summary: Embed with GraphSTONE.
                value:
                  graph: demo
                  method: graphstone
              model:
                summary: Apply an earlier job's model.
                value:
                  graph: demo
                  model: demo
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      tags:
      - jobs
      summary: List Jobs
      description: Newest first.
      operationId: list_jobs
      parameters:
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          title: Graph
      - name: kind
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          title: Kind
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - queued
            - running
            - succeeded
            - failed
            - cancelled
            type: string
          - type: 'null'
          title: Status
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          description: The most items on a page.
          default: 100
          title: Limit
        description: The most items on a page.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Job_'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/estimate:
    post:
      tags:
      - jobs
      summary: Estimate Job
      description: The memory that this job would need, and its time to count motifs. Nothing is started.
      operationId: estimate_job
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/EmbedHoneRoleRequest'
              - $ref: '#/components/schemas/EmbedHoneRequest'
              - $ref: '#/components/schemas/EmbedGraphstoneRequest'
              - $ref: '#/components/schemas/MotifsRequest'
              - $ref: '#/components/schemas/RolesRequest'
              - $ref: '#/components/schemas/LinksHoneRoleRequest'
              - $ref: '#/components/schemas/LinksHoneRequest'
              - $ref: '#/components/schemas/LinksGraphstoneRequest'
              - $ref: '#/components/schemas/ClassifyRequest'
              - $ref: '#/components/schemas/AnomaliesRequest'
              - $ref: '#/components/schemas/StitchHoneRoleRequest'
              - $ref: '#/components/schemas/StitchHoneRequest'
              - $ref: '#/components/schemas/StitchGraphstoneRequest'
              title: Body
            examples:
              embed:
                summary: Give each node a vector.
                value:
                  graph: demo
                  kind: embed
              motifs:
                summary: Count the graphlets with two to four nodes, at each node and edge.
                value:
                  graph: demo
                  kind: motifs
              roles:
                summary: Sort the nodes into roles, and describe each role by its motifs.
                value:
                  graph: demo
                  kind: roles
              links:
                summary: Predict the next links of a timed graph, or the missing links of any other, and say how far to trust
                  them.
                value:
                  graph: demo
                  kind: links
              classify:
                summary: Learn from the labelled nodes, and give every node a probability for each class.
                value:
                  graph: demo
                  kind: classify
                  labels:
                    hub-0: hub
                    hub-1: hub
                    hub-2: hub
                    gate-0: gate
                    gate-1: gate
                    gate-2: gate
                    stop-0: stop
                    stop-1: stop
                    stop-2: stop
              anomalies:
                summary: Score how odd each node is, or how like some known bad nodes, and say why.
                value:
                  graph: demo
                  kind: anomalies
              stitch:
                summary: Join a web log's sessions into visitors.
                value:
                  graph: demo-log
                  kind: stitch
              hone:
                summary: Embed as the HONE paper does.
                value:
                  graph: demo
                  method: hone
                  variant: P
              graphstone:
                summary: Embed with GraphSTONE.
                value:
                  graph: demo
                  method: graphstone
              model:
                summary: Apply an earlier job's model.
                value:
                  graph: demo
                  model: demo
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Estimate'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/{job}:
    get:
      tags:
      - jobs
      summary: Get Job
      operationId: get_job
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          description: A job's id, or an alias.
          title: Job
        description: A job's id, or an alias.
        examples:
          demo:
            summary: With --demo
            value: demo
      - name: wait
        in: query
        required: false
        schema:
          type: number
          maximum: 3600
          minimum: 0
          description: Seconds to wait for it to end.
          default: 0
          title: Wait
        description: Seconds to wait for it to end.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - jobs
      summary: Delete Job
      description: Stop the job if need be, and remove it and its files. An aliased job is kept, with a 409.
      operationId: delete_job
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          title: Job
      responses:
        '204':
          description: Successful Response
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/{job}/cancel:
    post:
      tags:
      - jobs
      summary: Cancel Job
      description: Stop a job that is queued or running.
      operationId: cancel_job
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          title: Job
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/{job}/files/{file}:
    get:
      tags:
      - jobs
      summary: Download Table
      description: A table as `.parquet`, `.csv` or `.xlsx`; embeddings as word2vec's `.txt`; roles with the graph as `.graphml`.
      operationId: download_table
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          description: A job's id, or an alias.
          title: Job
        description: A job's id, or an alias.
        examples:
          demo:
            summary: With --demo
            value: demo
      - name: file
        in: path
        required: true
        schema:
          type: string
          title: File
        examples:
          demo:
            summary: With --demo
            value: embeddings.csv
      - name: named
        in: query
        required: false
        schema:
          type: boolean
          description: 'For a browser: name the file after its graph, and mark a CSV as UTF-8 for Excel.'
          default: false
          title: Named
        description: 'For a browser: name the file after its graph, and mark a CSV as UTF-8 for Excel.'
      responses:
        '200':
          description: Successful Response
          content:
            application/vnd.apache.parquet: {}
            text/csv: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/plain: {}
            application/graphml+xml: {}
          headers:
            Honestone-Job:
              description: The job's id, even if it was asked for by an alias.
              schema:
                type: string
            Honestone-Graph:
              description: The graph's id.
              schema:
                type: string
            Honestone-Space:
              description: If the result rests on vectors. Two vectors are comparable when this is equal.
              schema:
                type: string
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /roles/{node}:
    get:
      tags:
      - roles
      summary: Get Role
      operationId: get_role
      parameters:
      - name: node
        in: path
        required: true
        schema:
          type: string
          description: A node's id, percent-encoded.
          title: Node
        description: A node's id, percent-encoded.
        examples:
          demo:
            summary: With --demo
            value: hub-0
      - name: job
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job's id or an alias. By default, the newest on `graph`.
          title: Job
        description: A job's id or an alias. By default, the newest on `graph`.
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the only graph that has such a result.
          title: Graph
        description: By default, the only graph that has such a result.
        examples:
          demo:
            summary: With --demo
            value: demo
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NodeRole'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/{job}/members:
    get:
      tags:
      - roles
      summary: List Members
      description: A role's nodes, most typical first. Each one's `role` and `typicality` are those of the main grouping.
      operationId: list_members
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          description: A roles job's id, or an alias.
          title: Job
        description: A roles job's id, or an alias.
        examples:
          demo:
            summary: With --demo
            value: demo-roles
      - name: role
        in: query
        required: true
        schema:
          type: integer
          minimum: 0
          title: Role
        examples:
          demo:
            summary: With --demo
            value: 0
      - name: grouping
        in: query
        required: false
        schema:
          enum:
          - main
          - coarse
          - fine
          type: string
          description: Which grouping's numbers `role` is among.
          default: main
          title: Grouping
        description: Which grouping's numbers `role` is among.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          description: The most items on a page.
          default: 100
          title: Limit
        description: The most items on a page.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Members'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/{job}/misfits:
    get:
      tags:
      - roles
      summary: List Misfits
      description: 'The nodes that fit no role well, worst first: those with a typicality under 0.1.'
      operationId: list_misfits
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          description: A roles job's id, or an alias.
          title: Job
        description: A roles job's id, or an alias.
        examples:
          demo:
            summary: With --demo
            value: demo-roles
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          description: The most items on a page.
          default: 100
          title: Limit
        description: The most items on a page.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Members'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /classes/{node}:
    get:
      tags:
      - classes
      summary: Get Class
      operationId: get_class
      parameters:
      - name: node
        in: path
        required: true
        schema:
          type: string
          description: A node's id, percent-encoded.
          title: Node
        description: A node's id, percent-encoded.
        examples:
          demo:
            summary: With --demo
            value: hub-0
      - name: job
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job's id or an alias. By default, the newest on `graph`.
          title: Job
        description: A job's id or an alias. By default, the newest on `graph`.
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the only graph that has such a result.
          title: Graph
        description: By default, the only graph that has such a result.
        examples:
          demo:
            summary: With --demo
            value: demo
      - name: label
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A class to ask about, in place of the likeliest.
          title: Label
        description: A class to ask about, in place of the likeliest.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServedClass'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /anomalies/{node}:
    get:
      tags:
      - anomalies
      summary: Get Anomaly
      operationId: get_anomaly
      parameters:
      - name: node
        in: path
        required: true
        schema:
          type: string
          description: A node's id, percent-encoded.
          title: Node
        description: A node's id, percent-encoded.
        examples:
          demo:
            summary: With --demo
            value: hub-0
      - name: job
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job's id or an alias. By default, the newest on `graph`.
          title: Job
        description: A job's id or an alias. By default, the newest on `graph`.
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the only graph that has such a result.
          title: Graph
        description: By default, the only graph that has such a result.
        examples:
          demo:
            summary: With --demo
            value: demo
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NodeAnomaly'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /links/score:
    post:
      tags:
      - links
      summary: Score Links
      description: The cosine from an embed job; the probability of a link from a links job, or of one person from a stitch
        job.
      operationId: score_links
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Pairs'
            examples:
              cosine:
                summary: How alike
                value:
                  job: demo
                  pairs:
                  - - hub-0
                    - hub-3
                  - - hub-3
                    - member-0-1
              links:
                summary: How likely to link, and why
                value:
                  job: demo-links
                  pairs:
                  - - member-0-1
                    - stop-0
                  explain: true
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scores'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /links/lookup:
    post:
      tags:
      - links
      summary: Look Up Links
      description: As `GET /links/{node}`, for several nodes. Unknown ids are skipped and listed.
      operationId: look_up_links
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchSearch'
            examples:
              demo:
                summary: With --demo
                value:
                  job: demo-links
                  nodes:
                  - hub-0
                  - hub-3
                  - member-0-1
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinksOfNodes'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /links/{node}:
    get:
      tags:
      - links
      summary: Get Links
      description: 'The `k` likeliest links of the node, with their probabilities: its next ones, on a timed graph.'
      operationId: get_links
      parameters:
      - name: node
        in: path
        required: true
        schema:
          type: string
          description: A node's id, percent-encoded.
          title: Node
        description: A node's id, percent-encoded.
        examples:
          demo:
            summary: With --demo
            value: hub-0
      - name: where
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
          description: Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=`
            and `>`.
          title: Where
        description: Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=`
          and `>`.
      - name: exclude
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
          description: The ids of nodes to leave out.
          title: Exclude
        description: The ids of nodes to leave out.
      - name: k
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          default: 10
          title: K
      - name: job
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job's id or an alias. By default, the newest on `graph`.
          title: Job
        description: A job's id or an alias. By default, the newest on `graph`.
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the only graph that has such a result.
          title: Graph
        description: By default, the only graph that has such a result.
        examples:
          demo:
            summary: With --demo
            value: demo
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Links'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /visitors:
    get:
      tags:
      - visitors
      summary: Find Visitor
      description: As for the visitor's first session.
      operationId: find_visitor
      parameters:
      - name: id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The visitor's id.
          title: Id
        description: The visitor's id.
      - name: login
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: Or its login, as in the log.
          title: Login
        description: Or its login, as in the log.
        examples:
          demo:
            summary: With --demo
            value: user-150
      - name: job
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job's id or an alias. By default, the newest on `graph`.
          title: Job
        description: A job's id or an alias. By default, the newest on `graph`.
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the only graph that has such a result.
          title: Graph
        description: By default, the only graph that has such a result.
        examples:
          demo:
            summary: With --demo
            value: demo-log
      - name: times
        in: query
        required: false
        schema:
          type: boolean
          description: Add the `times` of its sessions.
          default: false
          title: Times
        description: Add the `times` of its sessions.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionVisitor'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /visitors/{session}:
    get:
      tags:
      - visitors
      summary: Get Visitor
      operationId: get_visitor
      parameters:
      - name: session
        in: path
        required: true
        schema:
          type: string
          description: As in the log.
          title: Session
        description: As in the log.
        examples:
          demo:
            summary: With --demo
            value: s85847c9787b7
      - name: job
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job's id or an alias. By default, the newest on `graph`.
          title: Job
        description: A job's id or an alias. By default, the newest on `graph`.
      - name: graph
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the only graph that has such a result.
          title: Graph
        description: By default, the only graph that has such a result.
        examples:
          demo:
            summary: With --demo
            value: demo-log
      - name: times
        in: query
        required: false
        schema:
          type: boolean
          description: Add the `times` of its sessions.
          default: false
          title: Times
        description: Add the `times` of its sessions.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionVisitor'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /graphs/{graph}/nodes:
    get:
      tags:
      - views
      summary: Search Nodes
      description: The ids that hold `search`, in any case and with any accents. Whole matches come first, then beginnings.
      operationId: search_nodes
      parameters:
      - name: graph
        in: path
        required: true
        schema:
          type: string
          title: Graph
        examples:
          demo:
            summary: With --demo
            value: demo
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 200
          default: ''
          title: Search
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 10
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matches'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /graphs/{graph}/subgraph:
    get:
      tags:
      - views
      summary: Get Subgraph
      description: A small graph whole, or a sample of what is within three steps of one node.
      operationId: get_subgraph
      parameters:
      - name: graph
        in: path
        required: true
        schema:
          type: string
          title: Graph
        examples:
          demo:
            summary: With --demo
            value: demo
      - name: around
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A node. By default, the one with most links.
          title: Around
        description: A node. By default, the one with most links.
      - name: roles
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A roles job on the same graph, to give each node its `role`.
          title: Roles
        description: A roles job on the same graph, to give each node its `role`.
      - name: measures
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job on the same graph, to give each node its `score` in the measure `by`, or its highest.
          title: Measures
        description: A job on the same graph, to give each node its `score` in the measure `by`, or its highest.
      - name: by
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A class, a topic's number or a node orbit. Anomalies need none.
          title: By
        description: A class, a topic's number or a node orbit. Anomalies need none.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          description: The most nodes.
          default: 200
          title: Limit
        description: The most nodes.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Subgraph'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/{job}/map:
    get:
      tags:
      - views
      summary: Get Map
      description: An embedding's nodes, or a sample of them, on its two main axes.
      operationId: get_map
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          description: A job's id, or an alias.
          title: Job
        description: A job's id, or an alias.
        examples:
          demo:
            summary: With --demo
            value: demo
      - name: roles
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A roles job on the same graph, to give each node its `role`.
          title: Roles
        description: A roles job on the same graph, to give each node its `role`.
      - name: measures
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A job on the same graph, to give each node its `score` in the measure `by`, or its highest.
          title: Measures
        description: A job on the same graph, to give each node its `score` in the measure `by`, or its highest.
      - name: by
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A class, a topic's number or a node orbit. Anomalies need none.
          title: By
        description: A class, a topic's number or a node orbit. Anomalies need none.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most points.
          default: 3000
          title: Limit
        description: The most points.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Map'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/{job}/ranking:
    get:
      tags:
      - views
      summary: Rank Nodes
      description: The nodes by one measure, highest first, without labelled nodes and known examples. Or a links job's pairs.
      operationId: rank_nodes
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          description: A job's id, or an alias.
          title: Job
        description: A job's id, or an alias.
        examples:
          demo:
            summary: With --demo
            value: demo-links
      - name: by
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: A class, a topic's number or a node orbit. Anomalies need none.
          title: By
        description: A class, a topic's number or a node orbit. Anomalies need none.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          description: The most items on a page.
          default: 100
          title: Limit
        description: The most items on a page.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ranking'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /jobs/{job}/measures/{node}:
    get:
      tags:
      - views
      summary: Get Measures
      description: A node's motif counts, its share of each topic, its probability of each class, or its anomaly score.
      operationId: get_measures
      parameters:
      - name: job
        in: path
        required: true
        schema:
          type: string
          description: A job's id, or an alias.
          title: Job
        description: A job's id, or an alias.
        examples:
          demo:
            summary: With --demo
            value: demo-motifs
      - name: node
        in: path
        required: true
        schema:
          type: string
          description: A node's id, percent-encoded.
          title: Node
        description: A node's id, percent-encoded.
        examples:
          demo:
            summary: With --demo
            value: hub-0
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NodeMeasures'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /graphs/rows:
    post:
      tags:
      - views
      summary: Preview Rows
      description: A file's first rows, even if its columns do not yet make a graph. Nothing is stored.
      operationId: preview_rows
      requestBody:
        content:
          multipart/form-data:
            schema:
              properties:
                file:
                  type: string
                  format: binary
                header:
                  type: boolean
                  description: Whether the first row names the columns.
                  example: ''
                separator:
                  type: string
                  description: One character, or `comma`, `semicolon`, `tab`, `pipe` or `spaces`.
                  example: ''
                encoding:
                  type: string
                  description: Needed only for text that is not UTF-8 and has no byte-order mark, such as `cp1252`.
                  example: ''
                skip_lines:
                  type: integer
                  maximum: 1000000.0
                  minimum: 0.0
                  description: Lines above the table. If given, no comment or title is looked for.
                  example: ''
                sheet:
                  type: string
                  description: The sheet of an xlsx file. By default, the first that has cells.
                  example: ''
                directed:
                  type: boolean
                  title: Directed
                  description: Keep which way each edge points. `hone-role` uses it.
                  default: false
                source_type:
                  type: string
                  pattern: ^[\w-]{1,32}$
                  description: With `user`, the source 42 becomes the node `user:42`.
                  example: ''
                target_type:
                  type: string
                  pattern: ^[\w-]{1,32}$
                  description: The same for targets. Give both types or neither.
                  example: ''
                numeric_ids:
                  type: boolean
                  title: Numeric Ids
                  description: Read ids that are numbers by value, so `1.0` and `01` are `1`.
                  default: false
                null_ids:
                  type: string
                  description: Ids that mean no node, such as `NULL,NA`. A row with one, or with an empty end, is no edge.
                  example: ''
                session_column:
                  type: string
                  description: Marks the file as a web log, with session ids here.
                  example: ''
                session_by:
                  type: string
                  description: Or cut sessions from these columns, such as `ip,user_agent`.
                  example: ''
                session_gap_minutes:
                  type: number
                  maximum: 1000000.0
                  exclusiveMinimum: 0.0
                  description: The pause that ends one; 30 by default.
                  example: ''
                time_column:
                  type: string
                  description: When each edge or event happened. It may be several columns, such as `date,time` or `date,hour`.
                  example: ''
                time_format:
                  type: string
                  description: '`day-first`, `month-first`, `seconds`, `milliseconds`, or a pattern such as `%d/%m/%Y %H:%M`.
                    For edges also `minutes`, `hours`, `days`, `weeks` or `years`.'
                  example: ''
                user_column:
                  type: string
                  description: The person who is logged in, where there is one.
                  example: ''
                attribute_columns:
                  type: string
                  description: What sessions are compared by. By default, all that helps.
                  example: ''
                identifier_column:
                  type: string
                  description: The attributes that each name one browser, such as a cookie. The surest comes first.
                  example: ''
                placeholders:
                  type: string
                  description: Values that mean nothing, beside the usual ones such as `-`.
                  example: ''
                decimal:
                  type: string
                  enum:
                  - point
                  - comma
                  description: The decimal mark of weights and features.
                  example: ''
                category_columns:
                  type: string
                  description: Features to read as categories whatever they look like, such as `zip,merchant_code`.
                  example: ''
                date_order:
                  type: string
                  enum:
                  - day-first
                  - month-first
                  description: How to read a date such as 03/04/2021 among the features.
                  example: ''
                format:
                  type: string
                  enum:
                  - edge-list
                  - adjacency-list
                  - adjacency-matrix
                  - matrix-market
                  - npz
                  - graphml
                  - gexf
                  - gml
                  - pajek
                  - node-link
                  - sif
                  - tgf
                  - lgl
                  - parquet
                  - xlsx
                  - json-lines
                  - access-log
                  - w3c-log
                  - iis-log
                  - load-balancer-log
                  - snowplow-tsv
                  - json-array
                  description: The kind of file.
                  example: ''
                source_column:
                  type: string
                  description: 'The column of each edge''s first end: a name, or 1, 2, ...'
                  example: ''
                target_column:
                  type: string
                  description: The column of each edge's second end.
                  example: ''
                weight_column:
                  type: string
                  description: Keep this column as weights, which may be negative. `hone-role` uses them.
                  example: ''
                id_attribute:
                  type: string
                  description: 'In GraphML and the like, what names the nodes: `id` or a label.'
                  example: ''
              additionalProperties: false
              type: object
              required:
              - file
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FirstRows'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /aliases/{name}:
    put:
      tags:
      - aliases
      summary: Put Alias
      description: 'Point a name at a succeeded job. The switch is instant, and the name works wherever a job''s id does.


        With an object store, the switch and the reply wait until every API process has fetched the result.'
      operationId: put_alias
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          title: Name
        examples:
          demo:
            summary: With --demo
            value: live
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AliasTarget'
            examples:
              demo:
                summary: With --demo
                value:
                  job: demo
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Alias'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      tags:
      - aliases
      summary: Get Alias
      operationId: get_alias
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
          title: Name
        examples:
          demo:
            summary: With --demo
            value: demo
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Alias'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - aliases
      summary: Delete Alias
      description: Remove the name. The job that it points to is kept.
      operationId: delete_alias
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
          title: Name
      responses:
        '204':
          description: Successful Response
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /aliases:
    get:
      tags:
      - aliases
      summary: List Aliases
      operationId: list_aliases
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          description: The most items on a page.
          default: 100
          title: Limit
        description: The most items on a page.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The `next` of the page before.
          title: Cursor
        description: The `next` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Alias_'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /tenant:
    get:
      tags:
      - tenant
      summary: Get Tenant
      description: The tenant that this key belongs to. A key sees only that tenant's graphs, jobs and aliases.
      operationId: get_tenant
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tenant'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /health:
    get:
      tags:
      - status
      summary: Health
      description: The process is alive.
      operationId: health
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /ready:
    get:
      tags:
      - status
      summary: Ready
      description: 'A job submitted now would run: the catalogue and the queue answer, and there is a worker.'
      operationId: ready
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /metrics:
    get:
      tags:
      - status
      summary: Metrics
      description: The tenant's requests to all of this server's processes, and its graphs and jobs.
      operationId: metrics
      responses:
        '200':
          description: Successful Response
          content:
            text/plain:
              schema:
                type: string
        4XX:
          description: The request cannot be met as it is.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Try again shortly.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '507':
          description: The disk is full.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    Alias:
      properties:
        name:
          type: string
          title: Name
        job:
          type: string
          title: Job
        updated_at:
          type: string
          format: date-time
          title: Updated At
      type: object
      required:
      - name
      - job
      - updated_at
      title: Alias
    AliasTarget:
      properties:
        job:
          type: string
          title: Job
      additionalProperties: false
      type: object
      required:
      - job
      title: AliasTarget
    AnomaliesInferred:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        score:
          type: number
          title: Score
          description: Higher is odder, or with `like`, more like the examples.
        rank:
          type: integer
          title: Rank
          description: 1 for the highest score. Known examples are not counted.
        known:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Known
          description: With `like`, whether it is one of the examples.
        reasons:
          items:
            type: string
          type: array
          title: Reasons
          description: Plain sentences, the weightiest first. There is always at least one.
        patterns:
          items:
            $ref: '#/components/schemas/Pattern'
          type: array
          title: Patterns
          description: What makes the node odd, the main one first.
        is_new:
          type: boolean
          title: Is New
          description: Whether the graph lacks the node.
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The other ends that the graph lacks. Their edges were left out.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Whatever was ignored or assumed.
      additionalProperties: false
      type: object
      required:
      - job
      - graph
      - node
      - score
      - rank
      - reasons
      - patterns
      - is_new
      - unknown
      - warnings
      title: AnomaliesInferred
    AnomaliesRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: anomalies
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
        like:
          anyOf:
          - items:
              type:
              - string
              - number
            type: array
          - type: 'null'
          title: Like
          description: Known bad nodes. The others are ranked by how much they resemble these.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      title: AnomaliesRequest
      description: Score how odd each node is, or how like some known bad nodes, and say why.
    Anomaly:
      properties:
        node:
          type: string
          title: Node
        score:
          type: number
          title: Score
          description: Higher is odder, or with `like`, more like the examples.
        rank:
          type: integer
          title: Rank
          description: 1 for the highest score. Known examples are not counted.
        known:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Known
          description: With `like`, whether it is one of the examples.
        reasons:
          items:
            type: string
          type: array
          title: Reasons
          description: Plain sentences, the weightiest first. There is always at least one.
        patterns:
          items:
            $ref: '#/components/schemas/Pattern'
          type: array
          title: Patterns
          description: What makes the node odd, the main one first.
      additionalProperties: false
      type: object
      required:
      - node
      - score
      - rank
      - reasons
      - patterns
      title: Anomaly
    AttributionAtThreshold:
      properties:
        threshold:
          type: number
          title: Threshold
        sessions:
          type: integer
          title: Sessions
          description: The anonymous sessions that reach it.
        precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Precision
          description: The share of them that would go to the right person.
        precision_interval:
          items:
            type: number
          type: array
          title: Precision Interval
          description: The 10th and 90th percentiles of a bootstrap over people.
      additionalProperties: false
      type: object
      required:
      - threshold
      - sessions
      - precision
      - precision_interval
      title: AttributionAtThreshold
      description: The figures if each anonymous session went to its likeliest person from this probability.
    AttributionReport:
      properties:
        measured_here:
          type: boolean
          title: Measured Here
          description: False if the figures are from the log that trained the model.
          default: true
        threshold:
          anyOf:
          - type: number
          - type: 'null'
          title: Threshold
          description: The lowest probability that joins. Null if none is safe.
        precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Precision
          description: Over sessions, at that threshold.
        precision_interval:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Precision Interval
          description: The 10th and 90th percentiles of a bootstrap over people.
        first_guesses_right:
          anyOf:
          - type: number
          - type: 'null'
          title: First Guesses Right
          description: Of all anonymous sessions, whatever their probabilities.
        anonymous_because:
          anyOf:
          - additionalProperties:
              type: number
            propertyNames:
              enum:
              - session
              - device
              - person
            type: object
          - type: 'null'
          title: Anonymous Because
          description: The estimated shares of anonymous sessions that lack only their own login, that are on a device where
            their person never logs in, and whose person has no profile.
        by_threshold:
          anyOf:
          - items:
              $ref: '#/components/schemas/AttributionAtThreshold'
            type: array
          - type: 'null'
          title: By Threshold
          description: Strictest first.
      additionalProperties: false
      type: object
      title: AttributionReport
      description: The first step, which gives anonymous sessions to known people. It is measured on sessions with hidden
        logins.
    BatchSearch:
      properties:
        job:
          anyOf:
          - type: string
          - type: 'null'
          title: Job
        graph:
          anyOf:
          - type: string
          - type: 'null'
          title: Graph
        k:
          type: integer
          minimum: 1.0
          title: K
          default: 10
        where:
          items:
            type: string
          type: array
          title: Where
          description: Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=`
            and `>`.
          default: []
        exclude:
          items:
            type:
            - string
            - number
          type: array
          title: Exclude
          description: The ids of nodes to leave out.
          default: []
        nodes:
          items:
            type:
            - string
            - number
          type: array
          title: Nodes
      additionalProperties: false
      type: object
      required:
      - nodes
      title: BatchSearch
    ChangeReport:
      properties:
        added:
          type: integer
          title: Added
          description: The new rows, without self-loops. Some may repeat an edge, or have expired.
        removed:
          type: integer
          title: Removed
          description: The events that `remove` took away, or in a graph without times, the edges.
        expired:
          type: integer
          title: Expired
          description: The events before `since`.
        since:
          anyOf:
          - type: string
          - type: 'null'
          format: date-time
          title: Since
          description: How `since` was read, in UTC.
        new_nodes:
          type: integer
          title: New Nodes
        dropped_nodes:
          type: integer
          title: Dropped Nodes
          description: The parent's nodes that were left with no edge, and were never listed.
      additionalProperties: false
      type: object
      required:
      - added
      - removed
      - expired
      - new_nodes
      - dropped_nodes
      title: ChangeReport
      description: How a version differs from its parent.
    Changes:
      properties:
        stayed:
          type: integer
          title: Stayed
          description: The nodes of both graphs that kept their roles.
        moved:
          type: integer
          title: Moved
          description: Those that did not. The table `moves` lists them.
        new_nodes:
          type: integer
          title: New Nodes
        gone_nodes:
          type: integer
          title: Gone Nodes
        commonest_moves:
          items:
            $ref: '#/components/schemas/Move'
          type: array
          title: Commonest Moves
      additionalProperties: false
      type: object
      required:
      - stayed
      - moved
      - new_nodes
      - gone_nodes
      - commonest_moves
      title: Changes
      description: Nodes are matched by their ids.
    ClassCut:
      properties:
        threshold:
          type: number
          title: Threshold
        flagged:
          type: integer
          title: Flagged
        correct:
          type: integer
          title: Correct
        precision:
          type: number
          title: Precision
        precision_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Precision Interval
        expected_precision:
          type: number
          title: Expected Precision
          description: The flagged nodes' mean probability. Calibrated, it is `precision`.
        recall:
          type: number
          title: Recall
        recall_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Recall Interval
      additionalProperties: false
      type: object
      required:
      - threshold
      - flagged
      - correct
      - precision
      - precision_interval
      - expected_precision
      - recall
      - recall_interval
      title: ClassCut
      description: What acting on every node at or above a probability would give.
    ClassReport:
      properties:
        label:
          type: string
          title: Label
        labelled:
          type: integer
          title: Labelled
        share:
          type: number
          title: Share
          description: Of the labelled nodes. It is the average precision of a guess.
        auc:
          type: number
          title: Auc
        auc_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Auc Interval
        average_precision:
          type: number
          title: Average Precision
        average_precision_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Average Precision Interval
        by_threshold:
          items:
            $ref: '#/components/schemas/ClassCut'
          type: array
          title: By Threshold
        top:
          items:
            $ref: '#/components/schemas/TopCut'
          type: array
          title: Top
      additionalProperties: false
      type: object
      required:
      - label
      - labelled
      - share
      - auc
      - auc_interval
      - average_precision
      - average_precision_interval
      - by_threshold
      - top
      title: ClassReport
    ClassifierScores:
      properties:
        auc:
          anyOf:
          - type: number
          - type: 'null'
          title: Auc
          description: Of the rarer of two classes, and otherwise the mean over the classes. On all labelled nodes, out of
            fold.
        average_precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Average Precision
          description: Of the rarer of two classes, and otherwise the mean over the classes. On all labelled nodes, out of
            fold.
        macro_f1:
          type: number
          title: Macro F1
          description: The mean over the classes that are present or predicted.
        micro_f1:
          type: number
          title: Micro F1
      additionalProperties: false
      type: object
      required:
      - macro_f1
      - micro_f1
      title: ClassifierScores
    ClassifyInferred:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        label:
          type: string
          title: Label
          description: The likeliest class, or the one that was asked about.
        probability:
          type: number
          title: Probability
          description: For a labelled node, from a model that never saw its label.
        reasons:
          items:
            type: string
          type: array
          title: Reasons
          description: What raised that probability most, strongest first.
        known_labels:
          items:
            type: string
          type: array
          title: Known Labels
          description: The labels that the node was given, if any.
        is_new:
          type: boolean
          title: Is New
          description: Whether the graph lacks the node.
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The other ends that the graph lacks. Their edges were left out.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Whatever was ignored or assumed.
      type: object
      required:
      - job
      - graph
      - node
      - label
      - probability
      - reasons
      - known_labels
      - is_new
      - unknown
      - warnings
      title: ClassifyInferred
    ClassifyRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: classify
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        train_share:
          type: number
          maximum: 0.99
          minimum: 0.01
          title: Train Share
          description: The rest of the labels are held out for the F1 scores.
          default: 0.7
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
        embedding:
          anyOf:
          - type: string
          - type: 'null'
          title: Embedding
          description: An embed job on this graph, whose vectors are then the only inputs. By default, the job makes its own.
        labels:
          anyOf:
          - additionalProperties:
              anyOf:
              - type:
                - string
                - number
              - items:
                  type:
                  - string
                  - number
                type: array
            type: object
          - type: 'null'
          title: Labels
          description: Each labelled node's class, or list of classes. By default, the graph's `labels`.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      title: ClassifyRequest
      description: Learn from the labelled nodes, and give every node a probability for each class.
    ClassifySummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        classes:
          items:
            type: string
          type: array
          title: Classes
        several_classes:
          type: boolean
          title: Several Classes
          description: Whether a node may have more than one class.
        predicted_nodes:
          type: integer
          title: Predicted Nodes
        labelled_nodes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Labelled Nodes
        auc:
          anyOf:
          - type: number
          - type: 'null'
          title: Auc
          description: Of the rarer of two classes, and otherwise the mean over the classes. On all labelled nodes, out of
            fold.
        average_precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Average Precision
          description: Of the rarer of two classes, and otherwise the mean over the classes. On all labelled nodes, out of
            fold.
        trained_on:
          anyOf:
          - type: integer
          - type: 'null'
          title: Trained On
          description: The labelled nodes that trained the model which the F1 scores are for.
        held_out:
          anyOf:
          - type: integer
          - type: 'null'
          title: Held Out
          description: The labelled nodes that the F1 scores are measured on.
        macro_f1:
          anyOf:
          - type: number
          - type: 'null'
          title: Macro F1
        micro_f1:
          anyOf:
          - type: number
          - type: 'null'
          title: Micro F1
        baselines:
          anyOf:
          - additionalProperties:
              $ref: '#/components/schemas/ClassifierScores'
            type: object
          - type: 'null'
          title: Baselines
        beaten_by:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Beaten By
          description: The baselines with a higher average precision.
        by_class:
          anyOf:
          - items:
              $ref: '#/components/schemas/ClassReport'
            type: array
          - type: 'null'
          title: By Class
          description: Each class that some labelled nodes have and some lack.
        model:
          anyOf:
          - type: string
            enum:
            - linear
            - trees
            - blend
          - type: 'null'
          title: Model
          description: What the out-of-fold predictions chose.
        weights:
          anyOf:
          - additionalProperties:
              type: number
            type: object
          - type: 'null'
          title: Weights
          description: Each model's share of the blend.
        models_alone:
          anyOf:
          - additionalProperties:
              $ref: '#/components/schemas/RankingScores'
            type: object
          - type: 'null'
          title: Models Alone
        input_groups:
          anyOf:
          - items:
              $ref: '#/components/schemas/GroupGain'
            type: array
          - type: 'null'
          title: Input Groups
        uses_labels:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Uses Labels
          description: Whether other nodes' labels are among a node's inputs.
        doubtful:
          anyOf:
          - items:
              $ref: '#/components/schemas/DoubtfulLabel'
            type: array
          - type: 'null'
          title: Doubtful
          description: The labels that the model believes least.
        left_out:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Left Out
          description: The feature columns that were not used. `warnings` says why.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          default: []
        space:
          anyOf:
          - type: string
          - type: 'null'
          title: Space
          description: Two vectors are comparable when this is equal.
      additionalProperties: false
      type: object
      required:
      - classes
      - several_classes
      - predicted_nodes
      title: ClassifySummary
    CommonValue:
      properties:
        value:
          type: string
          title: Value
        sessions:
          type: integer
          title: Sessions
          description: The number of sessions that have it.
      additionalProperties: false
      type: object
      required:
      - value
      - sessions
      title: CommonValue
      description: A value that too many sessions share to tell visitors apart.
    Comparison:
      properties:
        trait:
          type: string
          title: Trait
        value:
          type: number
          title: Value
          description: That of the node that was asked about. Times are in days.
        neighbour_value:
          type: number
          title: Neighbour Value
        median:
          type: number
          title: Median
          description: Of all nodes, in the graph of the node that was asked about.
        text:
          type: string
          title: Text
      type: object
      required:
      - trait
      - value
      - neighbour_value
      - median
      - text
      title: Comparison
    DoubtfulLabel:
      properties:
        node:
          type: string
          title: Node
        label:
          type: string
          title: Label
        probability:
          type: number
          title: Probability
          description: Of that label, by a model that never saw it.
        likeliest:
          type: string
          title: Likeliest
      additionalProperties: false
      type: object
      required:
      - node
      - label
      - probability
      - likeliest
      title: DoubtfulLabel
    Drift:
      properties:
        refit:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Refit
          description: Whether the model should be fitted again. Null if it was stored with no profile of its graph.
        verdict:
          type: string
          title: Verdict
          description: What moved, and what to do about it.
        links_kept:
          anyOf:
          - type: number
          - type: 'null'
          title: Links Kept
          description: The share of the fitted graph's links that this one has, from a sample.
        measures:
          items:
            $ref: '#/components/schemas/DriftMeasure'
          type: array
          title: Measures
          description: The one that moved most comes first.
      additionalProperties: false
      type: object
      required:
      - refit
      - verdict
      - measures
      title: Drift
    DriftMeasure:
      properties:
        name:
          type: string
          title: Name
          description: In plain words, such as `links per node`.
        is_share:
          type: boolean
          title: Is Share
        fitted:
          type: number
          title: Fitted
          description: In the graph that the model was fitted on.
        now:
          type: number
          title: Now
        moved:
          type: number
          title: Moved
          description: The change, as a multiple of the one that warns. So 0 is none, and over 1 warns.
      additionalProperties: false
      type: object
      required:
      - name
      - is_share
      - fitted
      - now
      - moved
      title: DriftMeasure
    EdgeObject:
      properties:
        source:
          type:
          - string
          - number
          title: Source
        target:
          type:
          - string
          - number
          title: Target
        weight:
          anyOf:
          - type: number
          - type: 'null'
          title: Weight
          description: May be negative. If any edge has one, the others weigh 1.
        time:
          anyOf:
          - type:
            - string
            - number
          - type: 'null'
          title: Time
          description: A date, or a count since 1970. If any edge has one, all need one.
      additionalProperties: false
      type: object
      required:
      - source
      - target
      title: EdgeObject
    EmbedGraphstoneRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: embed
          title: Kind
          default: embed
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        index:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Index
          description: Build an index for quick neighbour searches in a large graph. By default, only the service does.
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: graphstone
          title: Method
        topics:
          type: integer
          maximum: 64.0
          minimum: 1.0
          title: Topics
          description: How many structural topics to find.
          default: 5
        walks:
          type: integer
          maximum: 2000.0
          minimum: 2.0
          title: Walks
          description: Walks from each node.
          default: 100
        walk_length:
          type: integer
          maximum: 15.0
          minimum: 3.0
          title: Walk Length
          description: Nodes in each walk. Shorter walks separate roles better.
          default: 10
        aggregator:
          type: string
          enum:
          - topic
          - mean
          title: Aggregator
          description: Weigh neighbours by shared topics, or equally.
          default: topic
        use_features:
          type: boolean
          title: Use Features
          description: Use the graph's `features`, if it has any.
          default: true
        smoothing:
          type: boolean
          title: Smoothing
          description: Blend in the features smoothed over the graph. False is as published.
          default: true
        training_steps:
          anyOf:
          - type: integer
            maximum: 1000000.0
            minimum: 1.0
          - type: 'null'
          title: Training Steps
          description: By default, 1,000, or 500 with features.
        learning_rate:
          type: number
          exclusiveMinimum: 0.0
          title: Learning Rate
          description: Of the Adam optimiser, at its peak.
          default: 0.005
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
      additionalProperties: false
      type: object
      required:
      - graph
      - method
      title: EmbedGraphstoneRequest
      description: Give each node a vector. The embedding is `graphstone`.
    EmbedHoneRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: embed
          title: Kind
          default: embed
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        index:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Index
          description: Build an index for quick neighbour searches in a large graph. By default, only the service does.
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: hone
          title: Method
        variant:
          type: string
          enum:
          - W
          - P
          - L
          - L_norm
          - L_rw
          title: Variant
          description: 'The matrix made from each motif graph: weights, transition probabilities, or the plain, normalised
            or random-walk Laplacian.'
          default: P
        steps:
          type: integer
          maximum: 16.0
          minimum: 1.0
          title: Steps
          description: Each motif graph's powers 1 to `steps` are factored.
          default: 2
        motifs:
          items:
            type: string
            enum:
            - edge
            - wedge
            - triangle
            - path_end
            - path_center
            - star
            - cycle
            - paw_tail
            - paw_base
            - paw_side
            - diamond_rim
            - diamond_chord
            - clique
            - path
            - paw
            - diamond
          type: array
          minItems: 1
          title: Motifs
          description: Edge orbits, or whole graphlets, whose orbits are then summed.
          default:
          - edge
          - wedge
          - triangle
          - path_end
          - path_center
          - star
          - cycle
          - paw_tail
          - paw_base
          - paw_side
          - diamond_rim
          - diamond_chord
          - clique
        delta:
          type: integer
          exclusiveMaximum: 9.223372036854776e+18
          minimum: 1.0
          title: Delta
          description: A motif graph keeps the edges with at least this count.
          default: 1
        local_dimensions:
          type: integer
          maximum: 256.0
          minimum: 1.0
          title: Local Dimensions
          description: Singular vectors taken for each motif and step.
          default: 16
        diffusion:
          type: boolean
          title: Diffusion
          description: Also diffuse each node's motif counts, and any features, along each motif graph.
          default: false
        diffuse_by:
          type: string
          enum:
          - variant
          - L_norm
          title: Diffuse By
          description: The matrix that diffuses. The normalised Laplacian turns `diffusion` on.
          default: variant
        diffuse_into:
          type: string
          enum:
          - Y
          - Z
          title: Diffuse Into
          description: Factor the diffused columns with the local factors (Y), or append them to the vectors (Z), which turns
            `diffusion` on and makes the vectors longer than `dimensions`.
          default: Y
        nonnegative:
          type: boolean
          title: Nonnegative
          description: Keep every factor at or above zero, so that a vector is a mixture. Needs `variant` W or P.
          default: false
        loss:
          type: string
          enum:
          - squared
          - poisson
          title: Loss
          description: What the factors minimise. Poisson factors are rates, so they are always non-negative.
          default: squared
        motif_degree:
          anyOf:
          - type: string
            enum:
            - out
            - in
            - total
          - type: 'null'
          title: Motif Degree
          description: In a directed graph, follow the edges forwards (out), backwards (in) or both ways (total), and normalise
            by that degree. By default, direction is ignored.
        max_sampled_degree:
          anyOf:
          - type: integer
            exclusiveMaximum: 2147483648.0
            minimum: 4.0
          - type: 'null'
          title: Max Sampled Degree
          description: Estimate the motif counts at nodes with more neighbours than this, from samples of that many. It saves
            time only where such nodes are densely linked to each other. By default, every count is exact.
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
      additionalProperties: false
      type: object
      required:
      - graph
      - method
      title: EmbedHoneRequest
      description: Give each node a vector. The embedding is `hone`.
    EmbedHoneRoleRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: embed
          title: Kind
          default: embed
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        index:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Index
          description: Build an index for quick neighbour searches in a large graph. By default, only the service does.
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: hone-role
          title: Method
          default: hone-role
        use_features:
          type: boolean
          title: Use Features
          description: Use the graph's `features` too.
          default: false
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
      additionalProperties: false
      type: object
      required:
      - graph
      title: EmbedHoneRoleRequest
      description: Give each node a vector. The embedding is `hone-role`.
    EmbedInferred:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        space:
          type: string
          title: Space
          description: Two vectors are comparable when this is equal.
        vector:
          items:
            type: number
          type: array
          title: Vector
        neighbours:
          items:
            $ref: '#/components/schemas/NearNode'
          type: array
          title: Neighbours
        exact:
          type: boolean
          title: Exact
          description: False if an index was used to find them.
        reasons:
          items:
            type: string
          type: array
          title: Reasons
          description: The traits that set the node apart.
        is_new:
          type: boolean
          title: Is New
          description: Whether the graph lacks the node.
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The other ends that the graph lacks. Their edges were left out.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Whatever was ignored or assumed.
      type: object
      required:
      - job
      - graph
      - node
      - space
      - vector
      - neighbours
      - exact
      - reasons
      - is_new
      - unknown
      - warnings
      title: EmbedInferred
    Embedding:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        space:
          type: string
          title: Space
          description: Two vectors are comparable when this is equal.
        node:
          type: string
          title: Node
        vector:
          items:
            type: number
          type: array
          title: Vector
      type: object
      required:
      - job
      - graph
      - space
      - node
      - vector
      title: Embedding
    Embeddings:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        space:
          type: string
          title: Space
          description: Two vectors are comparable when this is equal.
        embeddings:
          items:
            $ref: '#/components/schemas/Vector'
          type: array
          title: Embeddings
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The ids asked for that the graph does not have.
      type: object
      required:
      - job
      - graph
      - space
      - embeddings
      - unknown
      title: Embeddings
    Estimate:
      properties:
        memory_bytes:
          type: integer
          title: Memory Bytes
          description: The job's expected peak. On a cluster, that of the job's own process.
        available_bytes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Available Bytes
          description: What the largest worker has; null if there is no worker.
        fits:
          type: boolean
          title: Fits
        distributed:
          type: boolean
          title: Distributed
          description: Whether it would run on the Dask cluster.
          default: false
        counting_seconds:
          anyOf:
          - type: number
          - type: 'null'
          title: Counting Seconds
          description: Roughly, the CPU time to count the graph's motifs once; null if the job needs no counts.
        advice:
          anyOf:
          - type: string
          - type: 'null'
          title: Advice
          description: If it does not fit, what would. Otherwise, how to count much more quickly.
      type: object
      required:
      - memory_bytes
      - available_bytes
      - fits
      - advice
      title: Estimate
    Estimated:
      properties:
        hubs:
          type: integer
          title: Hubs
          description: The nodes with more than `max_sampled_degree` neighbours.
        edges:
          type: integer
          title: Edges
          description: The edges at those nodes. Their counts are unbiased estimates.
      additionalProperties: false
      type: object
      required:
      - hubs
      - edges
      title: Estimated
    Evidence:
      properties:
        feature:
          type: string
          title: Feature
        value:
          type: number
          title: Value
        log_odds:
          type: number
          title: Log Odds
          description: What this feature adds to the pair's log odds.
      type: object
      required:
      - feature
      - value
      - log_odds
      title: Evidence
    Explanation:
      properties:
        linked:
          type: boolean
          title: Linked
          description: Whether the pair is an edge already, or one visitor.
        evidence:
          items:
            $ref: '#/components/schemas/Evidence'
          type: array
          title: Evidence
          description: The features that matter most for this pair.
        shared:
          items:
            type: string
          type: array
          title: Shared
          description: Up to ten shared neighbours, rarest first.
      type: object
      required:
      - linked
      - evidence
      - shared
      title: Explanation
    Figures:
      properties:
        auc:
          anyOf:
          - type: number
          - type: 'null'
          title: Auc
          description: The figures are absent if too few examples were held out.
        auc_interval:
          anyOf:
          - prefixItems:
            - type: number
            - type: number
            type: array
            maxItems: 2
            minItems: 2
          - type: 'null'
          title: Auc Interval
        average_precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Average Precision
        average_precision_interval:
          anyOf:
          - prefixItems:
            - type: number
            - type: number
            type: array
            maxItems: 2
            minItems: 2
          - type: 'null'
          title: Average Precision Interval
        recall_at_1_percent:
          anyOf:
          - type: number
          - type: 'null'
          title: Recall At 1 Percent
          description: The share of them that outscore 99% of the other nodes.
        recall_at_10_percent:
          anyOf:
          - type: number
          - type: 'null'
          title: Recall At 10 Percent
      additionalProperties: false
      type: object
      title: Figures
      description: Held-out examples against all other nodes, some of which are bad too, so these understate the truth.
    FirstRows:
      properties:
        columns:
          items:
            type: string
          type: array
          title: Columns
          description: How an option names each of the first 200 columns. Empty if the file is no table.
        names:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Names
          description: The header's cells; null if there is no header.
        rows:
          items:
            items:
              type: string
            type: array
          type: array
          title: Rows
          description: Each cell is cut to 200 characters.
      additionalProperties: false
      type: object
      required:
      - columns
      - names
      - rows
      title: FirstRows
    ForecastCases:
      properties:
        start:
          type: string
          format: date-time
          title: Start
        end:
          type: string
          format: date-time
          title: End
        nodes:
          type: integer
          title: Nodes
          description: The nodes, or users, that gained a link. Only those known before the window count.
        measured_nodes:
          type: integer
          title: Measured Nodes
          description: The sample of those that the figures are measured on.
        links:
          type: integer
          title: Links
          description: The links that the measured nodes gained.
        share_with_newcomers:
          type: number
          title: Share With Newcomers
          description: The share of the window's events that involve a new node, which no forecast can name.
      additionalProperties: false
      type: object
      required:
      - start
      - end
      - nodes
      - measured_nodes
      - links
      - share_with_newcomers
      title: ForecastCases
      description: The last window. The model that is measured saw none of it.
    ForecastQuality:
      properties:
        recall_at_10:
          type: number
          title: Recall At 10
          description: A node's right suggestions among its first ten, divided by its new links or by ten, whichever is less.
            It is averaged over the nodes that gained a link.
        recall_at_10_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Recall At 10 Interval
          description: 95%, over the nodes that it is measured on.
        mrr:
          type: number
          title: Mrr
          description: The mean of one over the rank of a node's first right suggestion; 0 for none.
        mrr_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Mrr Interval
          description: 95%, over the nodes that it is measured on.
      additionalProperties: false
      type: object
      required:
      - recall_at_10
      - recall_at_10_interval
      - mrr
      - mrr_interval
      title: ForecastQuality
      description: How well one way of ranking named the links of the last window, from what came before it.
    ForecastSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        recall_at_10:
          type: number
          title: Recall At 10
          description: A node's right suggestions among its first ten, divided by its new links or by ten, whichever is less.
            It is averaged over the nodes that gained a link.
        recall_at_10_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Recall At 10 Interval
          description: 95%, over the nodes that it is measured on.
        mrr:
          type: number
          title: Mrr
          description: The mean of one over the rank of a node's first right suggestion; 0 for none.
        mrr_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Mrr Interval
          description: 95%, over the nodes that it is measured on.
        split:
          type: string
          const: time
          title: Split
          default: time
        verdict:
          type: string
          title: Verdict
        from_model:
          anyOf:
          - type: boolean
          - type: 'null'
          title: From Model
          description: True if the job applied an earlier `model`, whose figures these are.
        horizon_days:
          type: number
          title: Horizon Days
          description: A probability is that of a link within this time.
        served_by:
          type: string
          title: Served By
          description: '`model`, or the baseline that is served because the model could not beat it.'
        baselines:
          additionalProperties:
            $ref: '#/components/schemas/ForecastQuality'
          type: object
          title: Baselines
          description: Also has the `model`, if a baseline is served.
        beaten_by:
          items:
            type: string
          type: array
          title: Beaten By
          description: The baselines that have a higher `recall_at_10` or `mrr` than the model.
        candidate_recall:
          type: number
          title: Candidate Recall
          description: The share of the true links that were among the candidates.
        held_out:
          $ref: '#/components/schemas/ForecastCases'
        training_windows:
          type: integer
          title: Training Windows
        uses_embedding:
          type: boolean
          title: Uses Embedding
        base_rate:
          type: number
          title: Base Rate
          description: The share of all possible pairs that linked in a horizon, in the last window.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
      additionalProperties: false
      type: object
      required:
      - recall_at_10
      - recall_at_10_interval
      - mrr
      - mrr_interval
      - verdict
      - horizon_days
      - served_by
      - baselines
      - beaten_by
      - candidate_recall
      - held_out
      - training_windows
      - uses_embedding
      - base_rate
      - warnings
      title: ForecastSummary
      description: The quality of what is served, beside simple rules.
    Graph:
      properties:
        id:
          type: string
          title: Id
        name:
          type: string
          title: Name
        status:
          type: string
          enum:
          - loading
          - ready
          - failed
          title: Status
        progress:
          anyOf:
          - $ref: '#/components/schemas/JobProgress'
          - type: 'null'
          description: While a `uri` is being imported. It begins as `queued`.
        parent:
          anyOf:
          - type: string
          - type: 'null'
          title: Parent
          description: The graph that this is a version of. It may have been deleted since.
        lineage:
          type: string
          title: Lineage
          description: The id of the graph that all its versions began with, which may be its own.
        version:
          type: integer
          title: Version
          description: 1 for a graph that was uploaded whole, and otherwise its parent's plus 1.
        error:
          anyOf:
          - type: string
          - type: 'null'
          title: Error
          description: Why it failed to load.
        error_code:
          anyOf:
          - type: string
            enum:
            - bad_request
            - conflict
            - disk_full
            - forbidden
            - invalid_input
            - invalid_option
            - method_not_allowed
            - newer_format
            - not_found
            - out_of_memory
            - over_quota
            - queue_full
            - time_limit
            - too_large
            - unauthorized
            - unavailable
            - unexpected
            - worker_lost
          - type: 'null'
          title: Error Code
          description: The kind of `error`.
        stored_bytes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Stored Bytes
          description: What it takes of its tenant's quota. Until it has ended, what is reserved for it.
        created_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Created By
          description: The name of the API key.
        created_at:
          type: string
          format: date-time
          title: Created At
        nodes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Nodes
          description: The number of nodes, with or without edges.
        edges:
          anyOf:
          - type: integer
          - type: 'null'
          title: Edges
          description: Undirected, without repeats or self-loops.
        sessions:
          anyOf:
          - type: integer
          - type: 'null'
          title: Sessions
          description: The number of sessions, if it is a web log.
        directed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Directed
          description: Whether the edges' directions were kept.
        weighted:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Weighted
          description: Whether the edges' weights were kept.
        timed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Timed
          description: Whether the edges' times were kept. False for a web log.
        events:
          anyOf:
          - type: integer
          - type: 'null'
          title: Events
          description: 'If `timed`, the rows that were kept: all but the self-loops.'
        first_time:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: First Time
          description: If `timed`, when the first event happened, in UTC.
        last_time:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Time
          description: If `timed`, when the last event happened, in UTC.
        node_types:
          items:
            type: string
          type: array
          title: Node Types
          description: The two sides of a bipartite graph, or a log's kinds of node.
          default: []
        features:
          anyOf:
          - type: integer
          - type: 'null'
          title: Features
          description: Columns of features.
        labelled_nodes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Labelled Nodes
          description: The number of nodes that have a label.
        attributes:
          additionalProperties:
            type: string
            enum:
            - number
            - text
          type: object
          title: Attributes
          description: The further columns of `nodes`, and what each holds.
          default: {}
        self_loops_dropped:
          anyOf:
          - type: integer
          - type: 'null'
          title: Self Loops Dropped
          description: Edges from a node to itself. The nodes were kept.
        duplicates_merged:
          anyOf:
          - type: integer
          - type: 'null'
          title: Duplicates Merged
          description: Repeats of an edge, not counted in `edges`. Their weights were added. If `timed`, each of them is still
            an event.
        changes:
          anyOf:
          - $ref: '#/components/schemas/ChangeReport'
          - type: 'null'
          description: For a version, how it differs from its parent.
        read_as:
          $ref: '#/components/schemas/ReadAs'
          description: How the file was read, whether inferred or given.
          default: {}
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Whatever was ignored or is in doubt.
          default: []
      type: object
      required:
      - id
      - name
      - status
      - parent
      - lineage
      - version
      - error
      - error_code
      - stored_bytes
      - created_by
      - created_at
      title: Graph
    GraphstoneSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        index:
          anyOf:
          - $ref: '#/components/schemas/IndexReport'
          - type: 'null'
          description: The neighbour index, if the result is large enough for one.
        space:
          anyOf:
          - type: string
          - type: 'null'
          title: Space
          description: Two vectors are comparable when this is equal.
        training_steps:
          anyOf:
          - type: integer
          - type: 'null'
          title: Training Steps
          description: Absent, as the losses are, if a model was applied.
        first_loss:
          anyOf:
          - type: number
          - type: 'null'
          title: First Loss
        last_loss:
          anyOf:
          - type: number
          - type: 'null'
          title: Last Loss
        used_features:
          type: boolean
          title: Used Features
        topics:
          items:
            $ref: '#/components/schemas/TopicSummary'
          type: array
          title: Topics
      additionalProperties: false
      type: object
      required:
      - used_features
      - topics
      title: GraphstoneSummary
    GroupGain:
      properties:
        group:
          type: string
          title: Group
        columns:
          type: integer
          title: Columns
        auc_added:
          anyOf:
          - type: number
          - type: 'null'
          title: Auc Added
        average_precision_added:
          anyOf:
          - type: number
          - type: 'null'
          title: Average Precision Added
      additionalProperties: false
      type: object
      required:
      - group
      - columns
      - auc_added
      - average_precision_added
      title: GroupGain
      description: What is lost without one group of inputs. Groups that say the same each add little.
    Health:
      properties:
        version:
          type: string
          title: Version
      type: object
      required:
      - version
      title: Health
    HoneRoleSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        index:
          anyOf:
          - $ref: '#/components/schemas/IndexReport'
          - type: 'null'
          description: The neighbour index, if the result is large enough for one.
        space:
          anyOf:
          - type: string
          - type: 'null'
          title: Space
          description: Two vectors are comparable when this is equal.
        rank:
          type: integer
          title: Rank
          description: Columns past this many carry nothing.
      additionalProperties: false
      type: object
      required:
      - rank
      title: HoneRoleSummary
    HoneSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        index:
          anyOf:
          - $ref: '#/components/schemas/IndexReport'
          - type: 'null'
          description: The neighbour index, if the result is large enough for one.
        space:
          anyOf:
          - type: string
          - type: 'null'
          title: Space
          description: Two vectors are comparable when this is equal.
        rank:
          type: integer
          title: Rank
          description: Columns past this many carry nothing.
        absent_motifs:
          items:
            type: string
          type: array
          title: Absent Motifs
          description: The motifs that were asked for, and that the graph does not have.
        spilled_to_disk:
          type: boolean
          title: Spilled To Disk
          description: Whether the local factors were too large to keep in memory.
        motif_weights:
          items:
            $ref: '#/components/schemas/MotifWeight'
          type: array
          title: Motif Weights
          description: How much of the vectors the global factor took from each local one. They sum to 1.
          default: []
        appended_columns:
          anyOf:
          - type: integer
          - type: 'null'
          title: Appended Columns
          description: The diffused columns that follow the first `dimensions`.
        estimated:
          anyOf:
          - $ref: '#/components/schemas/Estimated'
          - type: 'null'
          description: Present if some motif counts are estimates, and not exact.
      additionalProperties: false
      type: object
      required:
      - rank
      - absent_motifs
      - spilled_to_disk
      title: HoneSummary
    IndexReport:
      properties:
        used:
          type: boolean
          title: Used
          description: If false, queries scan every vector.
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
          description: Why there is no index.
        recall:
          anyOf:
          - type: number
          - type: 'null'
          title: Recall
          description: The share of the ten true neighbours that the index finds.
        distinct_vectors:
          anyOf:
          - type: integer
          - type: 'null'
          title: Distinct Vectors
        lists:
          anyOf:
          - type: integer
          - type: 'null'
          title: Lists
          description: The clusters that the vectors are sorted into.
        probes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Probes
          description: The lists that a query for ten neighbours reads.
      additionalProperties: false
      type: object
      required:
      - used
      title: IndexReport
    InferRequest:
      properties:
        k:
          type: integer
          minimum: 1.0
          title: K
          default: 10
        where:
          items:
            type: string
          type: array
          title: Where
          description: Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=`
            and `>`.
          default: []
        exclude:
          items:
            type:
            - string
            - number
          type: array
          title: Exclude
          description: The ids of nodes to leave out.
          default: []
        type:
          anyOf:
          - type: string
          - type: 'null'
          title: Type
          description: Only neighbours of this type.
        exact:
          type: boolean
          title: Exact
          description: Scan every vector, even if the result has an index.
          default: false
        explain:
          type: boolean
          title: Explain
          description: Add an `explanation` to each neighbour or link.
          default: false
        label:
          anyOf:
          - type:
            - string
            - number
          - type: 'null'
          title: Label
          description: A class to ask about, in place of the likeliest.
        job:
          anyOf:
          - type: string
          - type: 'null'
          title: Job
          description: A job's id or an alias. By default, the newest embed job on `graph`.
        graph:
          anyOf:
          - type: string
          - type: 'null'
          title: Graph
        node:
          type:
          - string
          - number
          title: Node
        edges:
          items:
            anyOf:
            - prefixItems:
              - type:
                - string
                - number
              - type:
                - string
                - number
              type: array
              maxItems: 2
              minItems: 2
            - properties:
                source:
                  type:
                  - string
                  - number
                  title: Source
                target:
                  type:
                  - string
                  - number
                  title: Target
                weight:
                  anyOf:
                  - type: number
                  - type: 'null'
                  title: Weight
                  description: May be negative. If any edge has one, the others weigh 1.
                time:
                  anyOf:
                  - type:
                    - string
                    - number
                  - type: 'null'
                  title: Time
                  description: A date, or a count since 1970. If any edge has one, all need one.
              additionalProperties: false
              type: object
              required:
              - source
              - target
              title: EdgeObject
          type: array
          maxItems: 10000
          title: Edges
          description: Those that the graph lacks.
          default: []
        features:
          anyOf:
          - additionalProperties: true
            type: object
          - items: {}
            type: array
          - type: 'null'
          title: Features
          description: Numbers, text, booleans, dates or null, by the names of the graph's columns or in their order.
      additionalProperties: false
      type: object
      required:
      - node
      title: InferRequest
    Job:
      properties:
        id:
          type: string
          title: Id
        graph:
          type: string
          title: Graph
        kind:
          type: string
          title: Kind
        params:
          additionalProperties: true
          type: object
          title: Params
          description: With the defaults filled in.
        alias:
          anyOf:
          - type: string
          - type: 'null'
          title: Alias
          description: The alias that it was submitted with, wherever that leads now.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          title: Status
        progress:
          anyOf:
          - $ref: '#/components/schemas/JobProgress'
          - type: 'null'
        timings:
          additionalProperties:
            type: number
          type: object
          title: Timings
          description: Seconds spent in each stage.
        summary:
          anyOf:
          - $ref: '#/components/schemas/HoneRoleSummary'
          - $ref: '#/components/schemas/HoneSummary'
          - $ref: '#/components/schemas/GraphstoneSummary'
          - $ref: '#/components/schemas/MotifsSummary'
          - $ref: '#/components/schemas/RolesSummary'
          - $ref: '#/components/schemas/LinksSummary'
          - $ref: '#/components/schemas/ForecastSummary'
          - $ref: '#/components/schemas/LinksPaperSummary'
          - $ref: '#/components/schemas/ClassifySummary'
          - $ref: '#/components/schemas/OddnessSummary'
          - $ref: '#/components/schemas/ResemblanceSummary'
          - $ref: '#/components/schemas/StitchSummary'
          - $ref: '#/components/schemas/StitchPaperSummary'
          - type: 'null'
          title: Summary
          description: Its figures, once it has succeeded. Each kind has its own.
        files:
          additionalProperties:
            items:
              type: string
            type: array
          type: object
          title: Files
          description: Each table's addresses, one per format.
        error:
          anyOf:
          - type: string
          - type: 'null'
          title: Error
        error_code:
          anyOf:
          - type: string
            enum:
            - bad_request
            - conflict
            - disk_full
            - forbidden
            - invalid_input
            - invalid_option
            - method_not_allowed
            - newer_format
            - not_found
            - out_of_memory
            - over_quota
            - queue_full
            - time_limit
            - too_large
            - unauthorized
            - unavailable
            - unexpected
            - worker_lost
          - type: 'null'
          title: Error Code
          description: The kind of `error`.
        stored_bytes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Stored Bytes
          description: What it takes of its tenant's quota. Until it has ended, what is reserved for it.
        created_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Created By
          description: The name of the API key.
        created_at:
          type: string
          format: date-time
          title: Created At
        started_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Started At
        ended_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Ended At
      type: object
      required:
      - id
      - graph
      - kind
      - params
      - alias
      - status
      - progress
      - timings
      - summary
      - files
      - error
      - error_code
      - stored_bytes
      - created_by
      - created_at
      - started_at
      - ended_at
      title: Job
    JobProgress:
      properties:
        stage:
          type: string
          title: Stage
        done:
          type: number
          title: Done
          description: The share of this stage that is done, from 0 to 1.
      additionalProperties: true
      type: object
      required:
      - stage
      - done
      title: JobProgress
      description: Where a job is. A stage may add figures of its own, such as training's `loss`.
    Join:
      properties:
        session:
          type: string
          title: Session
        other_session:
          anyOf:
          - type: string
          - type: 'null'
          title: Other Session
          description: Null for a session of an earlier log.
        reason:
          type: string
          enum:
          - earlier log
          - identifier
          - login
          - model
          - person
          - robot
          title: Reason
        score:
          type: number
          title: Score
          description: For a person, their probability. For the model, the mean over the pairs made.
        evidence:
          items:
            $ref: '#/components/schemas/Evidence'
          type: array
          title: Evidence
        shared:
          items:
            type: string
          type: array
          title: Shared
          description: Up to ten values that both have, rarest first.
      type: object
      required:
      - session
      - other_session
      - reason
      - score
      - evidence
      - shared
      title: Join
    JoinQuality:
      properties:
        precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Precision
          description: Null if no two sessions of known people were joined.
        precision_interval:
          items:
            type: number
          type: array
          title: Precision Interval
          description: The 10th and 90th percentiles of a bootstrap over people.
        recall:
          type: number
          title: Recall
        recall_interval:
          items:
            type: number
          type: array
          title: Recall Interval
          description: The 10th and 90th percentiles of a bootstrap over people.
        pairs:
          type: integer
          title: Pairs
          description: The joined pairs of known people's sessions that these figures rest on.
      additionalProperties: false
      type: object
      required:
      - precision
      - precision_interval
      - recall
      - recall_interval
      - pairs
      title: JoinQuality
      description: Pairwise figures on the known people, corrected to the pairs that logins do not settle.
    JoinQualityAtThreshold:
      properties:
        threshold:
          type: number
          title: Threshold
        precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Precision
          description: Null if no two sessions of known people were joined.
        precision_interval:
          items:
            type: number
          type: array
          title: Precision Interval
          description: The 10th and 90th percentiles of a bootstrap over people.
        recall:
          type: number
          title: Recall
        recall_interval:
          items:
            type: number
          type: array
          title: Recall Interval
          description: The 10th and 90th percentiles of a bootstrap over people.
        pairs:
          type: integer
          title: Pairs
          description: The joined pairs of known people's sessions that these figures rest on.
      additionalProperties: false
      type: object
      required:
      - threshold
      - precision
      - precision_interval
      - recall
      - recall_interval
      - pairs
      title: JoinQualityAtThreshold
      description: The figures if sessions were joined down to this score.
    LargeVisitor:
      properties:
        visitor:
          type: string
          title: Visitor
        person:
          anyOf:
          - type: string
          - type: 'null'
          title: Person
          description: Its login.
        sessions:
          type: integer
          title: Sessions
        known:
          type: boolean
          title: Known
          description: Whether someone logged in to one of its sessions.
        session:
          type: string
          title: Session
          description: Its first session in this log.
        robot:
          type: boolean
          title: Robot
          description: Whether that session is a crawler's or a script's.
          default: false
      additionalProperties: false
      type: object
      required:
      - visitor
      - sessions
      - known
      - session
      title: LargeVisitor
    LikelyPerson:
      properties:
        person:
          anyOf:
          - type: string
          - type: 'null'
          title: Person
          description: The login. Null if only a result of format 1 saw it.
        visitor:
          type: string
          title: Visitor
        probability:
          type: number
          title: Probability
        evidence:
          items:
            $ref: '#/components/schemas/Evidence'
          type: array
          title: Evidence
        shared:
          items:
            type: string
          type: array
          title: Shared
          description: Up to ten values that the person's sessions in this log have too.
      type: object
      required:
      - person
      - visitor
      - probability
      - evidence
      - shared
      title: LikelyPerson
    Likeness:
      properties:
        shared:
          items:
            $ref: '#/components/schemas/Comparison'
          type: array
          title: Shared
          description: Up to three traits in which the two are close, the rarest first.
        largest_difference:
          anyOf:
          - $ref: '#/components/schemas/Comparison'
          - type: 'null'
          description: Null if they are equal in every trait.
        shared_neighbours:
          anyOf:
          - type: integer
          - type: 'null'
          title: Shared Neighbours
          description: Null if they are in different graphs.
      type: object
      required:
      - shared
      - largest_difference
      - shared_neighbours
      title: Likeness
    Links:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        links:
          items:
            $ref: '#/components/schemas/Scored'
          type: array
          title: Links
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Any value in `where` that no node has, and unknown ids in `exclude`.
        base_rate:
          type: number
          title: Base Rate
          description: The share of all possible pairs that the probabilities assume to be missing, or to link in a horizon.
      type: object
      required:
      - job
      - graph
      - node
      - links
      - warnings
      - base_rate
      title: Links
    LinksGraphstoneRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: links
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        protocol:
          type: string
          enum:
          - pair-model
          - paper
          title: Protocol
          description: '`paper` only repeats the HONE paper''s experiment, and serves no predictions.'
          default: pair-model
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        horizon_days:
          anyOf:
          - type: number
            maximum: 36500.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Horizon Days
          description: On a timed graph, how far ahead to predict. By default, the time that the last 5% of events took.
        repeats:
          type: boolean
          title: Repeats
          description: On a timed graph, also rank the pairs that have met before.
          default: false
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: graphstone
          title: Method
        topics:
          type: integer
          maximum: 64.0
          minimum: 1.0
          title: Topics
          description: How many structural topics to find.
          default: 5
        walks:
          type: integer
          maximum: 2000.0
          minimum: 2.0
          title: Walks
          description: Walks from each node.
          default: 100
        walk_length:
          type: integer
          maximum: 15.0
          minimum: 3.0
          title: Walk Length
          description: Nodes in each walk. Shorter walks separate roles better.
          default: 10
        aggregator:
          type: string
          enum:
          - topic
          - mean
          title: Aggregator
          description: Weigh neighbours by shared topics, or equally.
          default: topic
        use_features:
          type: boolean
          title: Use Features
          description: Use the graph's `features`, if it has any.
          default: true
        smoothing:
          type: boolean
          title: Smoothing
          description: Blend in the features smoothed over the graph. False is as published.
          default: true
        training_steps:
          anyOf:
          - type: integer
            maximum: 1000000.0
            minimum: 1.0
          - type: 'null'
          title: Training Steps
          description: By default, 1,000, or 500 with features.
        learning_rate:
          type: number
          exclusiveMinimum: 0.0
          title: Learning Rate
          description: Of the Adam optimiser, at its peak.
          default: 0.005
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      - method
      title: LinksGraphstoneRequest
      description: Predict the next links of a timed graph, or the missing links of any other, and say how far to trust them.
        The embedding is `graphstone`.
    LinksHeldOut:
      properties:
        edges:
          type: integer
          title: Edges
          description: Edges that were held out.
        non_edges:
          type: integer
          title: Non Edges
          description: Random non-edges that they were compared with.
        ranked_edges:
          type: integer
          title: Ranked Edges
          description: Held-out edges behind `mrr` and `hits_at_10`. Both ends have other edges.
        mean_rivals:
          type: number
          title: Mean Rivals
          description: The mean number of non-edges that each of those was ranked among.
      additionalProperties: false
      type: object
      required:
      - edges
      - non_edges
      - ranked_edges
      - mean_rivals
      title: LinksHeldOut
      description: The pairs that quality was measured on. Training saw none of them.
    LinksHoneRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: links
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        protocol:
          type: string
          enum:
          - pair-model
          - paper
          title: Protocol
          description: '`paper` only repeats the HONE paper''s experiment, and serves no predictions.'
          default: pair-model
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        horizon_days:
          anyOf:
          - type: number
            maximum: 36500.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Horizon Days
          description: On a timed graph, how far ahead to predict. By default, the time that the last 5% of events took.
        repeats:
          type: boolean
          title: Repeats
          description: On a timed graph, also rank the pairs that have met before.
          default: false
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: hone
          title: Method
          default: hone
        variant:
          type: string
          enum:
          - W
          - P
          - L
          - L_norm
          - L_rw
          title: Variant
          description: 'The matrix made from each motif graph: weights, transition probabilities, or the plain, normalised
            or random-walk Laplacian.'
          default: P
        steps:
          type: integer
          maximum: 16.0
          minimum: 1.0
          title: Steps
          description: Each motif graph's powers 1 to `steps` are factored.
          default: 2
        motifs:
          items:
            type: string
            enum:
            - edge
            - wedge
            - triangle
            - path_end
            - path_center
            - star
            - cycle
            - paw_tail
            - paw_base
            - paw_side
            - diamond_rim
            - diamond_chord
            - clique
            - path
            - paw
            - diamond
          type: array
          minItems: 1
          title: Motifs
          description: Edge orbits, or whole graphlets, whose orbits are then summed.
          default:
          - edge
          - wedge
          - triangle
          - path_end
          - path_center
          - star
          - cycle
          - paw_tail
          - paw_base
          - paw_side
          - diamond_rim
          - diamond_chord
          - clique
        delta:
          type: integer
          exclusiveMaximum: 9.223372036854776e+18
          minimum: 1.0
          title: Delta
          description: A motif graph keeps the edges with at least this count.
          default: 1
        local_dimensions:
          type: integer
          maximum: 256.0
          minimum: 1.0
          title: Local Dimensions
          description: Singular vectors taken for each motif and step.
          default: 16
        diffusion:
          type: boolean
          title: Diffusion
          description: Also diffuse each node's motif counts, and any features, along each motif graph.
          default: false
        diffuse_by:
          type: string
          enum:
          - variant
          - L_norm
          title: Diffuse By
          description: The matrix that diffuses. The normalised Laplacian turns `diffusion` on.
          default: variant
        diffuse_into:
          type: string
          enum:
          - Y
          - Z
          title: Diffuse Into
          description: Factor the diffused columns with the local factors (Y), or append them to the vectors (Z), which turns
            `diffusion` on and makes the vectors longer than `dimensions`.
          default: Y
        nonnegative:
          type: boolean
          title: Nonnegative
          description: Keep every factor at or above zero, so that a vector is a mixture. Needs `variant` W or P.
          default: false
        loss:
          type: string
          enum:
          - squared
          - poisson
          title: Loss
          description: What the factors minimise. Poisson factors are rates, so they are always non-negative.
          default: squared
        motif_degree:
          anyOf:
          - type: string
            enum:
            - out
            - in
            - total
          - type: 'null'
          title: Motif Degree
          description: In a directed graph, follow the edges forwards (out), backwards (in) or both ways (total), and normalise
            by that degree. By default, direction is ignored.
        max_sampled_degree:
          anyOf:
          - type: integer
            exclusiveMaximum: 2147483648.0
            minimum: 4.0
          - type: 'null'
          title: Max Sampled Degree
          description: Estimate the motif counts at nodes with more neighbours than this, from samples of that many. It saves
            time only where such nodes are densely linked to each other. By default, every count is exact.
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      title: LinksHoneRequest
      description: Predict the next links of a timed graph, or the missing links of any other, and say how far to trust them.
        The embedding is `hone`.
    LinksHoneRoleRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: links
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        protocol:
          type: string
          enum:
          - pair-model
          - paper
          title: Protocol
          description: '`paper` only repeats the HONE paper''s experiment, and serves no predictions.'
          default: pair-model
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        horizon_days:
          anyOf:
          - type: number
            maximum: 36500.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Horizon Days
          description: On a timed graph, how far ahead to predict. By default, the time that the last 5% of events took.
        repeats:
          type: boolean
          title: Repeats
          description: On a timed graph, also rank the pairs that have met before.
          default: false
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: hone-role
          title: Method
          default: hone-role
        use_features:
          type: boolean
          title: Use Features
          description: Use the graph's `features` too.
          default: false
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      title: LinksHoneRoleRequest
      description: Predict the next links of a timed graph, or the missing links of any other, and say how far to trust them.
        The embedding is `hone-role`.
    LinksInferred:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        links:
          items:
            $ref: '#/components/schemas/SuggestedLink'
          type: array
          title: Links
        scored_by:
          type: string
          enum:
          - probability
          - popularity
          title: Scored By
          description: A node with no links gets the popular ones, each scored by its share of the links.
        base_rate:
          type: number
          title: Base Rate
        reasons:
          items:
            type: string
          type: array
          title: Reasons
          description: How the first few lie to the node.
        is_new:
          type: boolean
          title: Is New
          description: Whether the graph lacks the node.
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The other ends that the graph lacks. Their edges were left out.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Whatever was ignored or assumed.
      type: object
      required:
      - job
      - graph
      - node
      - links
      - scored_by
      - base_rate
      - reasons
      - is_new
      - unknown
      - warnings
      title: LinksInferred
    LinksOfNode:
      properties:
        node:
          type: string
          title: Node
        links:
          items:
            $ref: '#/components/schemas/Scored'
          type: array
          title: Links
      type: object
      required:
      - node
      - links
      title: LinksOfNode
    LinksOfNodes:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Any value in `where` that no node has, and unknown ids in `exclude`.
        results:
          items:
            $ref: '#/components/schemas/LinksOfNode'
          type: array
          title: Results
          description: In the order of the nodes, less the unknown.
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The ids asked for that the graph does not have.
        base_rate:
          type: number
          title: Base Rate
          description: The share of all possible pairs that the probabilities assume to be missing, or to link in a horizon.
      type: object
      required:
      - job
      - graph
      - warnings
      - results
      - unknown
      - base_rate
      title: LinksOfNodes
    LinksPaperBaseline:
      properties:
        auc:
          type: number
          title: Auc
          description: ROC AUC of the hidden edges against random non-edges.
      additionalProperties: false
      type: object
      required:
      - auc
      title: LinksPaperBaseline
      description: A simpler score, on the HONE paper's experiment.
    LinksPaperSummary:
      properties:
        auc:
          type: number
          title: Auc
          description: Cross-validated ROC AUC of the hidden edges against random non-edges.
        steps:
          anyOf:
          - type: integer
          - type: 'null'
          title: Steps
          description: The `steps` that were chosen for `hone`. Null for other methods.
        inverse_penalty:
          type: number
          title: Inverse Penalty
          description: The C that was chosen for logistic regression.
        pairs:
          type: integer
          title: Pairs
          description: The pairs behind `auc`. The choices were made on others.
        baselines:
          additionalProperties:
            $ref: '#/components/schemas/LinksPaperBaseline'
          type: object
          title: Baselines
          description: The product of the two nodes' degrees.
      additionalProperties: false
      type: object
      required:
      - auc
      - steps
      - inverse_penalty
      - pairs
      - baselines
      title: LinksPaperSummary
      description: 'The HONE paper''s experiment: logistic regression on the mean of each pair''s two vectors.'
    LinksQuality:
      properties:
        auc:
          type: number
          title: Auc
          description: ROC AUC of the held-out edges against random non-edges.
        average_precision:
          type: number
          title: Average Precision
          description: On the same pairs as `auc`.
        mrr:
          anyOf:
          - type: number
          - type: 'null'
          title: Mrr
          description: A held-out edge's mean reciprocal rank among all the nodes that one of its ends is not linked to. It
            is estimated from the likely nodes and a sample of the others. Null if no edge could be ranked.
        hits_at_10:
          anyOf:
          - type: number
          - type: 'null'
          title: Hits At 10
          description: The share of ranked edges that are in the top ten. Null with `mrr`.
      additionalProperties: false
      type: object
      required:
      - auc
      - average_precision
      - mrr
      - hits_at_10
      title: LinksQuality
      description: How well one way of scoring pairs finds the held-out edges.
    LinksSuggestions:
      properties:
        made:
          type: integer
          title: Made
          description: Links suggested for the sampled nodes.
        expected_right:
          type: number
          title: Expected Right
          description: The sum of their probabilities.
        right:
          type: integer
          title: Right
          description: Those that are held-out edges.
      additionalProperties: false
      type: object
      required:
      - made
      - expected_right
      - right
      title: LinksSuggestions
      description: A check of the probabilities on a sample of nodes. They are calibrated if `expected_right` is near `right`.
    LinksSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        auc:
          type: number
          title: Auc
          description: ROC AUC of the held-out edges against random non-edges.
        average_precision:
          type: number
          title: Average Precision
          description: On the same pairs as `auc`.
        mrr:
          anyOf:
          - type: number
          - type: 'null'
          title: Mrr
          description: A held-out edge's mean reciprocal rank among all the nodes that one of its ends is not linked to. It
            is estimated from the likely nodes and a sample of the others. Null if no edge could be ranked.
        hits_at_10:
          anyOf:
          - type: number
          - type: 'null'
          title: Hits At 10
          description: The share of ranked edges that are in the top ten. Null with `mrr`.
        split:
          type: string
          const: random
          title: Split
          description: The held-out edges were chosen at random, and not by time.
          default: random
        verdict:
          anyOf:
          - type: string
          - type: 'null'
          title: Verdict
          description: What the figures measure, and which baselines did better, in one sentence.
        from_model:
          anyOf:
          - type: boolean
          - type: 'null'
          title: From Model
          description: True if the job applied an earlier `model`. Every figure but `base_rate` is then the earlier graph's.
        baselines:
          additionalProperties:
            $ref: '#/components/schemas/LinksQuality'
          type: object
          title: Baselines
          description: The same figures for simpler scores, and for the model without its embedding.
        beaten_by:
          items:
            type: string
          type: array
          title: Beaten By
          description: The baselines that have a higher `auc`, `mrr` or `hits_at_10` than the model.
        held_out:
          $ref: '#/components/schemas/LinksHeldOut'
        suggestions:
          $ref: '#/components/schemas/LinksSuggestions'
        base_rate:
          type: number
          title: Base Rate
          description: The share of all unlinked pairs that the probabilities assume to be true.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Says so if the graph has times, and they could not be used.
          default: []
      additionalProperties: false
      type: object
      required:
      - auc
      - average_precision
      - mrr
      - hits_at_10
      - baselines
      - beaten_by
      - held_out
      - suggestions
      - base_rate
      title: LinksSummary
      description: The pair model's quality on held-out edges, beside simpler scores.
    LinksToRole:
      properties:
        role:
          type: integer
          title: Role
        edges:
          type: integer
          title: Edges
        share:
          type: number
          title: Share
          description: Of all the links that the members have.
      additionalProperties: false
      type: object
      required:
      - role
      - edges
      - share
      title: LinksToRole
    LogColumn:
      properties:
        became:
          type: string
          enum:
          - session
          - time
          - user
          - attribute
          - unnested
          - left out
          title: Became
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
          description: Why it makes a poor attribute, or null if it does not.
        values:
          anyOf:
          - type: integer
          - type: 'null'
          title: Values
          description: Distinct values, without the placeholders and the too common.
        placeholders:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Placeholders
          description: Values such as `-` that were read as empty.
        too_common:
          anyOf:
          - items:
              $ref: '#/components/schemas/CommonValue'
            type: array
          - type: 'null'
          title: Too Common
          description: The commonest of the values that were left out.
        type:
          anyOf:
          - type: string
          - type: 'null'
          title: Type
          description: The type of the nodes that its values become.
        meaning:
          anyOf:
          - type: string
            enum:
            - identifier
            - address
            - browser
          - type: 'null'
          title: Meaning
          description: What it holds, going by its name, by its values or by `identifier_column`.
        derived:
          anyOf:
          - type: string
          - type: 'null'
          title: Derived
          description: The type of a further attribute that was parsed from its values.
        marks_robots:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Marks Robots
          description: Present if robots were told by this column.
        session_key:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Session Key
          description: Present if sessions were cut by this column.
      additionalProperties: false
      type: object
      required:
      - became
      title: LogColumn
      description: What one column of a web log became. The session, time and user columns have no details.
    Lookup:
      properties:
        job:
          anyOf:
          - type: string
          - type: 'null'
          title: Job
        graph:
          anyOf:
          - type: string
          - type: 'null'
          title: Graph
        nodes:
          items:
            type:
            - string
            - number
          type: array
          title: Nodes
      additionalProperties: false
      type: object
      required:
      - nodes
      title: Lookup
    Map:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        points:
          items:
            $ref: '#/components/schemas/Point'
          type: array
          title: Points
        whole:
          type: boolean
          title: Whole
      type: object
      required:
      - job
      - graph
      - points
      - whole
      title: Map
    Mark:
      properties:
        motif:
          type: string
          title: Motif
        median:
          type: number
          title: Median
          description: Among the role's members.
        overall_median:
          type: number
          title: Overall Median
        text:
          type: string
          title: Text
      additionalProperties: false
      type: object
      required:
      - motif
      - median
      - overall_median
      - text
      title: Mark
    Matches:
      properties:
        graph:
          type: string
          title: Graph
        nodes:
          items:
            $ref: '#/components/schemas/Node'
          type: array
          title: Nodes
        logins:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Logins
          description: 'Of a web log: the logins that match.'
      type: object
      required:
      - graph
      - nodes
      title: Matches
    Member:
      properties:
        node:
          type: string
          title: Node
        role:
          type: integer
          title: Role
        typicality:
          type: number
          title: Typicality
          description: 1 at the role's centre, 0.5 at its members' usual distance, and under 0.1 at three times that.
      type: object
      required:
      - node
      - role
      - typicality
      title: Member
    Members:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        items:
          items:
            $ref: '#/components/schemas/Member'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: The `cursor` of the next page; null on the last.
      type: object
      required:
      - job
      - graph
      - items
      - next
      title: Members
    Membership:
      properties:
        role:
          type: integer
          title: Role
        name:
          type: string
          title: Name
        share:
          type: number
          title: Share
      type: object
      required:
      - role
      - name
      - share
      title: Membership
    MotifWeight:
      properties:
        motif:
          type: string
          title: Motif
        step:
          anyOf:
          - type: integer
          - type: 'null'
          title: Step
          description: The power of the motif graph, or null for its diffused attributes.
        weight:
          type: number
          title: Weight
          description: Its share of the squares in H, when Z's columns have length 1.
      additionalProperties: false
      type: object
      required:
      - motif
      - step
      - weight
      title: MotifWeight
    MotifsRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: motifs
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        max_sampled_degree:
          anyOf:
          - type: integer
            exclusiveMaximum: 2147483648.0
            minimum: 4.0
          - type: 'null'
          title: Max Sampled Degree
          description: Estimate the motif counts at nodes with more neighbours than this, from samples of that many. It saves
            time only where such nodes are densely linked to each other. By default, every count is exact.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      title: MotifsRequest
      description: Count the graphlets with two to four nodes, at each node and edge.
    MotifsSummary:
      properties:
        graphlets:
          additionalProperties:
            type: integer
          type: object
          title: Graphlets
          description: How many of each graphlet the whole graph has.
        estimated:
          anyOf:
          - $ref: '#/components/schemas/Estimated'
          - type: 'null'
          description: Present if some motif counts are estimates, and not exact.
      additionalProperties: false
      type: object
      required:
      - graphlets
      title: MotifsSummary
    Move:
      properties:
        from_role:
          type: integer
          title: From Role
        to_role:
          type: integer
          title: To Role
        nodes:
          type: integer
          title: Nodes
      additionalProperties: false
      type: object
      required:
      - from_role
      - to_role
      - nodes
      title: Move
    NearNode:
      properties:
        node:
          type: string
          title: Node
        score:
          type: number
          title: Score
        explanation:
          anyOf:
          - $ref: '#/components/schemas/Likeness'
          - type: 'null'
          description: With `explain`.
      type: object
      required:
      - node
      - score
      title: NearNode
    NearestToNode:
      properties:
        neighbours:
          items:
            $ref: '#/components/schemas/Neighbour'
          type: array
          title: Neighbours
        exact:
          type: boolean
          title: Exact
          description: False if an index was used. The job's summary gives its recall.
        node:
          type: string
          title: Node
      type: object
      required:
      - neighbours
      - exact
      - node
      title: NearestToNode
    Neighbour:
      properties:
        node:
          type: string
          title: Node
        score:
          type: number
          title: Score
        explanation:
          anyOf:
          - $ref: '#/components/schemas/Likeness'
          - type: 'null'
          description: With `explain`.
      type: object
      required:
      - node
      - score
      title: Neighbour
    Neighbours:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        space:
          type: string
          title: Space
          description: Two vectors are comparable when this is equal.
        neighbours:
          items:
            $ref: '#/components/schemas/Neighbour'
          type: array
          title: Neighbours
        exact:
          type: boolean
          title: Exact
          description: False if an index was used. The job's summary gives its recall.
        node:
          type: string
          title: Node
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Any value in `where` that no node has, and unknown ids in `exclude`.
      type: object
      required:
      - job
      - graph
      - space
      - neighbours
      - exact
      - node
      - warnings
      title: Neighbours
    NeighboursOfNodes:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        space:
          type: string
          title: Space
          description: Two vectors are comparable when this is equal.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Any value in `where` that no node has, and unknown ids in `exclude`.
        results:
          items:
            $ref: '#/components/schemas/NearestToNode'
          type: array
          title: Results
          description: In the order of the nodes, less the unknown.
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The ids asked for that the graph does not have.
      type: object
      required:
      - job
      - graph
      - space
      - warnings
      - results
      - unknown
      title: NeighboursOfNodes
    NeighboursOfVector:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        space:
          type: string
          title: Space
          description: Two vectors are comparable when this is equal.
        neighbours:
          items:
            $ref: '#/components/schemas/Neighbour'
          type: array
          title: Neighbours
        exact:
          type: boolean
          title: Exact
          description: False if an index was used. The job's summary gives its recall.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Any value in `where` that no node has, and unknown ids in `exclude`.
      type: object
      required:
      - job
      - graph
      - space
      - neighbours
      - exact
      - warnings
      title: NeighboursOfVector
    Node:
      properties:
        node:
          type: string
          title: Node
        degree:
          type: integer
          title: Degree
        role:
          anyOf:
          - type: integer
          - type: 'null'
          title: Role
        measure:
          anyOf:
          - type: string
          - type: 'null'
          title: Measure
          description: 'With `measures`: the one that `score` is of.'
        score:
          anyOf:
          - type: number
          - type: 'null'
          title: Score
      type: object
      required:
      - node
      - degree
      title: Node
    NodeAnomaly:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        score:
          type: number
          title: Score
          description: Higher is odder, or with `like`, more like the examples.
        rank:
          type: integer
          title: Rank
          description: 1 for the highest score. Known examples are not counted.
        known:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Known
          description: With `like`, whether it is one of the examples.
        reasons:
          items:
            type: string
          type: array
          title: Reasons
          description: Plain sentences, the weightiest first. There is always at least one.
        patterns:
          items:
            $ref: '#/components/schemas/Pattern'
          type: array
          title: Patterns
          description: What makes the node odd, the main one first.
      additionalProperties: false
      type: object
      required:
      - job
      - graph
      - node
      - score
      - rank
      - reasons
      - patterns
      title: NodeAnomaly
    NodeMeasures:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        measures:
          additionalProperties:
            type: number
          type: object
          title: Measures
          description: By the names that `by` takes.
      type: object
      required:
      - job
      - graph
      - node
      - measures
      title: NodeMeasures
    NodeRole:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        role:
          type: integer
          title: Role
        typicality:
          type: number
          title: Typicality
          description: 1 at the role's centre, 0.5 at its members' usual distance, and under 0.1 at three times that.
        name:
          type: string
          title: Name
        description:
          type: string
          title: Description
        marks:
          items:
            $ref: '#/components/schemas/Mark'
          type: array
          title: Marks
          description: The motifs that set the role apart, most striking first.
        size:
          type: integer
          title: Size
        stability:
          anyOf:
          - type: number
          - type: 'null'
          title: Stability
          description: The share of its members that it has in common with its best match, when the fitted graph's nodes are
            resampled and clustered afresh. Under 0.6, its borders are arbitrary.
        coarse:
          anyOf:
          - $ref: '#/components/schemas/RoleOutline'
          - type: 'null'
          description: Its role in the coarser grouping.
        fine:
          anyOf:
          - $ref: '#/components/schemas/RoleOutline'
          - type: 'null'
          description: Its role in the finer grouping.
        memberships:
          anyOf:
          - items:
              $ref: '#/components/schemas/Membership'
            type: array
          - type: 'null'
          title: Memberships
          description: 'If the embedding is non-negative: its mixture, largest first.'
      type: object
      required:
      - job
      - graph
      - node
      - role
      - typicality
      - name
      - description
      - marks
      - size
      title: NodeRole
    NodesSearch:
      properties:
        job:
          anyOf:
          - type: string
          - type: 'null'
          title: Job
        graph:
          anyOf:
          - type: string
          - type: 'null'
          title: Graph
        k:
          type: integer
          minimum: 1.0
          title: K
          default: 10
        where:
          items:
            type: string
          type: array
          title: Where
          description: Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=`
            and `>`.
          default: []
        exclude:
          items:
            type:
            - string
            - number
          type: array
          title: Exclude
          description: The ids of nodes to leave out.
          default: []
        nodes:
          items:
            type:
            - string
            - number
          type: array
          title: Nodes
        type:
          anyOf:
          - type: string
          - type: 'null'
          title: Type
          description: Only nodes of this type.
        exact:
          type: boolean
          title: Exact
          description: Scan every vector, even if the result has an index.
          default: false
      additionalProperties: false
      type: object
      required:
      - nodes
      title: NodesSearch
    OddnessSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        scored_by:
          type: string
          const: oddness
          title: Scored By
          default: oddness
        odd_nodes:
          type: integer
          title: Odd Nodes
          description: How many nodes score at least 3.
        patterns:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - near_clique
            - lockstep
            - strangers
            - obscure_neighbours
            - burst
            - extreme_trait
            - extreme_feature
            - unusual_features
            - unlike_neighbours
          type: object
          title: Patterns
          description: How many of those have each pattern as their main one.
        top:
          items:
            $ref: '#/components/schemas/Anomaly'
          type: array
          title: Top
          description: The highest scores, with one node for each group.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
      additionalProperties: false
      type: object
      required:
      - odd_nodes
      - patterns
      - top
      - warnings
      title: OddnessSummary
    Page_Alias_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Alias'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: The `cursor` of the next page; null on the last.
      type: object
      required:
      - items
      - next
      title: Page[Alias]
    Page_Graph_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Graph'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: The `cursor` of the next page; null on the last.
      type: object
      required:
      - items
      - next
      title: Page[Graph]
    Page_Job_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Job'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: The `cursor` of the next page; null on the last.
      type: object
      required:
      - items
      - next
      title: Page[Job]
    Pairs:
      properties:
        job:
          type: string
          title: Job
        pairs:
          items:
            prefixItems:
            - type:
              - string
              - number
            - type:
              - string
              - number
            type: array
            maxItems: 2
            minItems: 2
          type: array
          title: Pairs
        explain:
          type: boolean
          title: Explain
          description: Add the evidence for each probability.
          default: false
        skip_unknown:
          type: boolean
          title: Skip Unknown
          description: Give null for a pair with an unknown id, in place of a 404.
          default: false
      additionalProperties: false
      type: object
      required:
      - job
      - pairs
      title: Pairs
    Pattern:
      properties:
        pattern:
          type: string
          enum:
          - near_clique
          - lockstep
          - strangers
          - obscure_neighbours
          - burst
          - extreme_trait
          - extreme_feature
          - unusual_features
          - unlike_neighbours
          title: Pattern
        strength:
          type: number
          title: Strength
          description: How many times the usual evidence there is for it.
        reason:
          type: string
          title: Reason
        nodes:
          items:
            type: string
          type: array
          title: Nodes
          description: The other nodes in the pattern, up to 100. In a block, those on its side.
        node_count:
          type: integer
          title: Node Count
          description: How many of those there are in all.
        other_side:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Other Side
          description: In a block, the nodes that its side is linked to, up to 100.
        other_side_count:
          anyOf:
          - type: integer
          - type: 'null'
          title: Other Side Count
        group:
          anyOf:
          - type: integer
          - type: 'null'
          title: Group
          description: Its number in the table `groups`, which lists every member.
      additionalProperties: false
      type: object
      required:
      - pattern
      - strength
      - reason
      - nodes
      - node_count
      title: Pattern
      description: One thing that makes a node odd.
    Point:
      properties:
        node:
          type: string
          title: Node
        degree:
          type: integer
          title: Degree
        role:
          anyOf:
          - type: integer
          - type: 'null'
          title: Role
        measure:
          anyOf:
          - type: string
          - type: 'null'
          title: Measure
          description: 'With `measures`: the one that `score` is of.'
        score:
          anyOf:
          - type: number
          - type: 'null'
          title: Score
        x:
          type: number
          title: X
        y:
          type: number
          title: Y
      type: object
      required:
      - node
      - degree
      - x
      - y
      title: Point
    Preview:
      properties:
        nodes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Nodes
          description: The number of nodes, with or without edges.
        edges:
          anyOf:
          - type: integer
          - type: 'null'
          title: Edges
          description: Undirected, without repeats or self-loops.
        sessions:
          anyOf:
          - type: integer
          - type: 'null'
          title: Sessions
          description: The number of sessions, if it is a web log.
        directed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Directed
          description: Whether the edges' directions were kept.
        weighted:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Weighted
          description: Whether the edges' weights were kept.
        timed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Timed
          description: Whether the edges' times were kept. False for a web log.
        events:
          anyOf:
          - type: integer
          - type: 'null'
          title: Events
          description: 'If `timed`, the rows that were kept: all but the self-loops.'
        first_time:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: First Time
          description: If `timed`, when the first event happened, in UTC.
        last_time:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Time
          description: If `timed`, when the last event happened, in UTC.
        node_types:
          items:
            type: string
          type: array
          title: Node Types
          description: The two sides of a bipartite graph, or a log's kinds of node.
          default: []
        features:
          anyOf:
          - type: integer
          - type: 'null'
          title: Features
          description: Columns of features.
        labelled_nodes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Labelled Nodes
          description: The number of nodes that have a label.
        attributes:
          additionalProperties:
            type: string
            enum:
            - number
            - text
          type: object
          title: Attributes
          description: The further columns of `nodes`, and what each holds.
          default: {}
        self_loops_dropped:
          anyOf:
          - type: integer
          - type: 'null'
          title: Self Loops Dropped
          description: Edges from a node to itself. The nodes were kept.
        duplicates_merged:
          anyOf:
          - type: integer
          - type: 'null'
          title: Duplicates Merged
          description: Repeats of an edge, not counted in `edges`. Their weights were added. If `timed`, each of them is still
            an event.
        changes:
          anyOf:
          - $ref: '#/components/schemas/ChangeReport'
          - type: 'null'
          description: For a version, how it differs from its parent.
        read_as:
          $ref: '#/components/schemas/ReadAs'
          description: How the file was read, whether inferred or given.
          default: {}
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Whatever was ignored or is in doubt.
          default: []
        first_edges:
          items:
            items:
              type: string
            type: array
          type: array
          title: First Edges
      type: object
      required:
      - first_edges
      title: Preview
    Ranked:
      properties:
        node:
          type: string
          title: Node
        score:
          type: number
          title: Score
        target:
          anyOf:
          - type: string
          - type: 'null'
          title: Target
          description: 'From a links job: the other end.'
      type: object
      required:
      - node
      - score
      title: Ranked
    Ranking:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        items:
          items:
            $ref: '#/components/schemas/Ranked'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: The `cursor` of the next page; null on the last.
      type: object
      required:
      - job
      - graph
      - items
      - next
      title: Ranking
    RankingScores:
      properties:
        auc:
          anyOf:
          - type: number
          - type: 'null'
          title: Auc
          description: Of the rarer of two classes, and otherwise the mean over the classes. On all labelled nodes, out of
            fold.
        average_precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Average Precision
          description: Of the rarer of two classes, and otherwise the mean over the classes. On all labelled nodes, out of
            fold.
      additionalProperties: false
      type: object
      title: RankingScores
    ReadAs:
      properties:
        format:
          anyOf:
          - type: string
          - type: 'null'
          title: Format
          description: A value of the option `format`, or the kind of object in memory.
        encoding:
          anyOf:
          - type: string
          - type: 'null'
          title: Encoding
          description: The encoding of a text file.
        compression:
          anyOf:
          - type: string
          - type: 'null'
          title: Compression
          description: Such as `gzip` or `zip`; null if there was none.
        parts:
          anyOf:
          - type: integer
          - type: 'null'
          title: Parts
          description: The number of files that were read as one, if there were several.
        sheet:
          anyOf:
          - type: string
          - type: 'null'
          title: Sheet
          description: The sheet of an xlsx file.
        separator:
          anyOf:
          - type: string
          - type: 'null'
          title: Separator
          description: The separator's name, such as `comma`, or else the character.
        header:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Header
          description: Whether a row names the columns.
        first_line:
          anyOf:
          - type: integer
          - type: 'null'
          title: First Line
          description: The line of the first row of data, from 1.
        source_column:
          anyOf:
          - type: string
          - type: 'null'
          title: Source Column
          description: The column of each edge's first end.
        target_column:
          anyOf:
          - type: string
          - type: 'null'
          title: Target Column
          description: The column of each edge's second end.
        id_attribute:
          anyOf:
          - type: string
          - type: 'null'
          title: Id Attribute
          description: In GraphML and the like, the attribute that names the nodes.
        weight_column:
          anyOf:
          - type: string
          - type: 'null'
          title: Weight Column
          description: The column or attribute that holds the weights.
        time_column:
          anyOf:
          - type: string
          - type: 'null'
          title: Time Column
          description: The column or attribute that holds the edges' times, or two.
        time_format:
          anyOf:
          - type: string
          - type: 'null'
          title: Time Format
          description: How the times were read; null for a log that has none.
        columns:
          anyOf:
          - additionalProperties:
              $ref: '#/components/schemas/LogColumn'
            type: object
          - type: 'null'
          title: Columns
          description: What each column of a log became, by its name.
        export:
          anyOf:
          - type: string
          - type: 'null'
          title: Export
          description: The analytics tool that a log was recognised as coming from.
        robot_sessions:
          anyOf:
          - type: integer
          - type: 'null'
          title: Robot Sessions
          description: A log's sessions that are crawlers' or scripts'.
        category_columns:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Category Columns
          description: The features that were read as categories.
        flag_columns:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Flag Columns
          description: The features that were read as true and false.
        date_columns:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Date Columns
          description: The features that were read as dates.
        nodes:
          anyOf:
          - $ref: '#/components/schemas/ReadAs'
          - type: 'null'
          description: How the `nodes` table was read.
        features:
          anyOf:
          - $ref: '#/components/schemas/ReadAs'
          - type: 'null'
          description: How the `features` table was read.
        labels:
          anyOf:
          - $ref: '#/components/schemas/ReadAs'
          - type: 'null'
          description: How the `labels` table was read.
        remove:
          anyOf:
          - $ref: '#/components/schemas/ReadAs'
          - type: 'null'
          description: How a version's `remove` table was read.
      additionalProperties: false
      type: object
      title: ReadAs
      description: How an input was read, whether inferred or given. Fields that do not apply to it are absent.
    Readiness:
      properties:
        workers:
          type: integer
          title: Workers
      type: object
      required:
      - workers
      title: Readiness
    ResemblanceSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        auc:
          anyOf:
          - type: number
          - type: 'null'
          title: Auc
          description: The figures are absent if too few examples were held out.
        auc_interval:
          anyOf:
          - prefixItems:
            - type: number
            - type: number
            type: array
            maxItems: 2
            minItems: 2
          - type: 'null'
          title: Auc Interval
        average_precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Average Precision
        average_precision_interval:
          anyOf:
          - prefixItems:
            - type: number
            - type: number
            type: array
            maxItems: 2
            minItems: 2
          - type: 'null'
          title: Average Precision Interval
        recall_at_1_percent:
          anyOf:
          - type: number
          - type: 'null'
          title: Recall At 1 Percent
          description: The share of them that outscore 99% of the other nodes.
        recall_at_10_percent:
          anyOf:
          - type: number
          - type: 'null'
          title: Recall At 10 Percent
        scored_by:
          type: string
          const: resemblance
          title: Scored By
          default: resemblance
        verdict:
          type: string
          title: Verdict
        examples:
          type: integer
          title: Examples
          description: How many of `like` are in the graph.
        held_out:
          type: integer
          title: Held Out
          description: How many of them were scored by trees that had not seen them.
        baselines:
          additionalProperties:
            $ref: '#/components/schemas/Figures'
          type: object
          title: Baselines
        beaten_by:
          items:
            type: string
          type: array
          title: Beaten By
          description: The baselines with a higher average precision.
        top:
          items:
            $ref: '#/components/schemas/Anomaly'
          type: array
          title: Top
          description: The highest scores over 0, with one node for each group and no example.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
      additionalProperties: false
      type: object
      required:
      - verdict
      - examples
      - held_out
      - baselines
      - beaten_by
      - top
      - warnings
      title: ResemblanceSummary
    RoleOutline:
      properties:
        role:
          type: integer
          title: Role
        size:
          type: integer
          title: Size
        name:
          type: string
          title: Name
        description:
          type: string
          title: Description
        stability:
          anyOf:
          - type: number
          - type: 'null'
          title: Stability
          description: The share of its members that it has in common with its best match, when the fitted graph's nodes are
            resampled and clustered afresh. Under 0.6, its borders are arbitrary.
        size_change:
          anyOf:
          - type: integer
          - type: 'null'
          title: Size Change
          description: Since the result that was applied as `model`.
      additionalProperties: false
      type: object
      required:
      - role
      - size
      - name
      - description
      title: RoleOutline
      description: What is reported of a role in any of the three groupings.
    RoleSummary:
      properties:
        role:
          type: integer
          title: Role
        size:
          type: integer
          title: Size
        name:
          type: string
          title: Name
        description:
          type: string
          title: Description
        stability:
          anyOf:
          - type: number
          - type: 'null'
          title: Stability
          description: The share of its members that it has in common with its best match, when the fitted graph's nodes are
            resampled and clustered afresh. Under 0.6, its borders are arbitrary.
        size_change:
          anyOf:
          - type: integer
          - type: 'null'
          title: Size Change
          description: Since the result that was applied as `model`.
        marks:
          items:
            $ref: '#/components/schemas/Mark'
          type: array
          title: Marks
          description: The motifs that set the role apart, most striking first.
        typical_nodes:
          items:
            type: string
          type: array
          title: Typical Nodes
        links_to:
          items:
            $ref: '#/components/schemas/LinksToRole'
          type: array
          title: Links To
          description: The roles of its members' neighbours, commonest first.
        coarse_role:
          anyOf:
          - type: integer
          - type: 'null'
          title: Coarse Role
          description: The one of `coarse_roles` that holds this role.
        fine_roles:
          anyOf:
          - items:
              type: integer
            type: array
          - type: 'null'
          title: Fine Roles
          description: Those of `fine_roles` that this role holds.
      additionalProperties: false
      type: object
      required:
      - role
      - size
      - name
      - description
      - marks
      - typical_nodes
      - links_to
      title: RoleSummary
    RolesInferred:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        role:
          type: integer
          title: Role
        typicality:
          type: number
          title: Typicality
          description: 1 at the role's centre, 0.5 at its members' usual distance, and under 0.1 at three times that.
        name:
          type: string
          title: Name
        description:
          type: string
          title: Description
        marks:
          items:
            $ref: '#/components/schemas/Mark'
          type: array
          title: Marks
          description: The motifs that set the role apart, most striking first.
        size:
          type: integer
          title: Size
        stability:
          anyOf:
          - type: number
          - type: 'null'
          title: Stability
          description: The share of its members that it has in common with its best match, when the fitted graph's nodes are
            resampled and clustered afresh. Under 0.6, its borders are arbitrary.
        coarse:
          anyOf:
          - $ref: '#/components/schemas/RoleOutline'
          - type: 'null'
          description: Its role in the coarser grouping.
        fine:
          anyOf:
          - $ref: '#/components/schemas/RoleOutline'
          - type: 'null'
          description: Its role in the finer grouping.
        memberships:
          anyOf:
          - items:
              $ref: '#/components/schemas/Membership'
            type: array
          - type: 'null'
          title: Memberships
          description: 'If the embedding is non-negative: its mixture, largest first.'
        reasons:
          items:
            type: string
          type: array
          title: Reasons
          description: The node's own traits, first of all those that the role is named for.
        is_new:
          type: boolean
          title: Is New
          description: Whether the graph lacks the node.
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The other ends that the graph lacks. Their edges were left out.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Whatever was ignored or assumed.
      type: object
      required:
      - job
      - graph
      - node
      - role
      - typicality
      - name
      - description
      - marks
      - size
      - reasons
      - is_new
      - unknown
      - warnings
      title: RolesInferred
    RolesRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: roles
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        roles:
          anyOf:
          - type: integer
            maximum: 100.0
            minimum: 1.0
          - type: 'null'
          title: Roles
          description: How many. By default, as many as are useful, up to 16.
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
        embedding:
          anyOf:
          - type: string
          - type: 'null'
          title: Embedding
          description: An embed job on this graph, whose vectors are then the only inputs. By default, the job makes its own.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      title: RolesRequest
      description: Sort the nodes into roles, and describe each role by its motifs.
    RolesSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        role_count:
          type: integer
          title: Role Count
        misfits:
          type: integer
          title: Misfits
          description: How many nodes fit no role well.
        roles:
          items:
            $ref: '#/components/schemas/RoleSummary'
          type: array
          title: Roles
        coarse_roles:
          anyOf:
          - items:
              $ref: '#/components/schemas/RoleOutline'
            type: array
          - type: 'null'
          title: Coarse Roles
          description: Fewer roles, each made of whole `roles`.
        fine_roles:
          anyOf:
          - items:
              $ref: '#/components/schemas/RoleOutline'
            type: array
          - type: 'null'
          title: Fine Roles
          description: More roles, each within one of `roles`.
        changes:
          anyOf:
          - $ref: '#/components/schemas/Changes'
          - type: 'null'
          description: Since the result that was applied as `model`.
        estimated:
          anyOf:
          - $ref: '#/components/schemas/Estimated'
          - type: 'null'
          description: Present if some motif counts are estimates, and not exact.
        space:
          anyOf:
          - type: string
          - type: 'null'
          title: Space
          description: Two vectors are comparable when this is equal.
      additionalProperties: false
      type: object
      required:
      - role_count
      - misfits
      - roles
      title: RolesSummary
    Scored:
      properties:
        node:
          type: string
          title: Node
        score:
          type: number
          title: Score
      type: object
      required:
      - node
      - score
      title: Scored
    Scores:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        scores:
          items:
            anyOf:
            - type: number
            - type: 'null'
          type: array
          title: Scores
          description: In the order of the pairs. Null only with `skip_unknown`.
        scored_by:
          type: string
          enum:
          - cosine
          - probability
          - rule
          title: Scored By
          description: '`rule` is 1 or 0, from a stitch job that had nothing to train a model on.'
        space:
          anyOf:
          - type: string
          - type: 'null'
          title: Space
          description: With cosines.
        base_rate:
          anyOf:
          - type: number
          - type: 'null'
          title: Base Rate
          description: The share of all possible pairs that the probabilities assume to be missing, or to link in a horizon.
        explanations:
          anyOf:
          - items:
              anyOf:
              - $ref: '#/components/schemas/Explanation'
              - type: 'null'
            type: array
          - type: 'null'
          title: Explanations
        unknown:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Unknown
          description: With `skip_unknown`, the ids that the graph does not have.
      type: object
      required:
      - job
      - graph
      - scores
      - scored_by
      title: Scores
    ServedClass:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        node:
          type: string
          title: Node
        label:
          type: string
          title: Label
          description: The likeliest class, or the one that was asked about.
        probability:
          type: number
          title: Probability
          description: For a labelled node, from a model that never saw its label.
        reasons:
          items:
            type: string
          type: array
          title: Reasons
          description: What raised that probability most, strongest first.
        known_labels:
          items:
            type: string
          type: array
          title: Known Labels
          description: The labels that the node was given, if any.
      type: object
      required:
      - job
      - graph
      - node
      - label
      - probability
      - reasons
      - known_labels
      title: ServedClass
    SessionPairModelQuality:
      properties:
        auc:
          type: number
          title: Auc
          description: On random pairs of one person and of two.
        average_precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Average Precision
          description: On the candidate pairs. Absent if none of them is one person's.
        without_embedding:
          $ref: '#/components/schemas/SessionPairRanking'
          description: The same, for a model trained without the vectors. There are none unless a `method` is given.
      additionalProperties: false
      type: object
      required:
      - auc
      - without_embedding
      title: SessionPairModelQuality
    SessionPairRanking:
      properties:
        auc:
          type: number
          title: Auc
          description: On random pairs of one person and of two.
        average_precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Average Precision
          description: On the candidate pairs. Absent if none of them is one person's.
      additionalProperties: false
      type: object
      required:
      - auc
      title: SessionPairRanking
      description: How well a model ranks pairs of sessions of people who were held out from its training.
    SessionTimes:
      properties:
        start:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Start
          description: Of its first event. Null if the log gave it no time.
        end:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: End
        events:
          type: integer
          title: Events
        logged_in:
          type: boolean
          title: Logged In
      type: object
      required:
      - start
      - end
      - events
      - logged_in
      title: SessionTimes
    SessionVisitor:
      properties:
        job:
          type: string
          title: Job
        graph:
          type: string
          title: Graph
        session:
          type: string
          title: Session
        visitor:
          type: string
          title: Visitor
        person:
          anyOf:
          - type: string
          - type: 'null'
          title: Person
          description: Its login.
        known:
          type: boolean
          title: Known
          description: Whether someone logged in to one of its sessions.
        robot:
          type: boolean
          title: Robot
          description: Whether this session is a crawler's or a script's.
        size:
          type: integer
          title: Size
          description: Its sessions in this log.
        sessions:
          items:
            type: string
          type: array
          title: Sessions
          description: In order of time, at most 10000.
        joins:
          items:
            $ref: '#/components/schemas/Join'
          type: array
          title: Joins
          description: This session's own first, at most 100.
        likely_people:
          items:
            $ref: '#/components/schemas/LikelyPerson'
          type: array
          title: Likely People
          description: If this session is anonymous, whether or not it was joined.
        times:
          anyOf:
          - items:
              $ref: '#/components/schemas/SessionTimes'
            type: array
          - type: 'null'
          title: Times
          description: 'With `times`: one for each of `sessions`.'
      type: object
      required:
      - job
      - graph
      - session
      - visitor
      - person
      - known
      - robot
      - size
      - sessions
      - joins
      - likely_people
      title: SessionVisitor
    StitchGraphstoneRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: stitch
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        protocol:
          type: string
          enum:
          - pair-model
          - paper
          title: Protocol
          description: '`paper` only repeats the HONE paper''s experiment, and serves no predictions.'
          default: pair-model
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        min_precision:
          type: number
          maximum: 1.0
          minimum: 0.5
          title: Min Precision
          description: 'The share that must be right: of the sessions given to known people, and of the joined pairs.'
          default: 0.95
        lookback_days:
          type: number
          maximum: 36500.0
          minimum: 0.0
          title: Lookback Days
          description: A visitor who is unseen for longer is forgotten.
          default: 30
        use_embedding:
          type: boolean
          title: Use Embedding
          description: Add the sessions' vectors to the model's features. Any option of the embedding turns it on.
          default: false
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: graphstone
          title: Method
        topics:
          type: integer
          maximum: 64.0
          minimum: 1.0
          title: Topics
          description: How many structural topics to find.
          default: 5
        walks:
          type: integer
          maximum: 2000.0
          minimum: 2.0
          title: Walks
          description: Walks from each node.
          default: 100
        walk_length:
          type: integer
          maximum: 15.0
          minimum: 3.0
          title: Walk Length
          description: Nodes in each walk. Shorter walks separate roles better.
          default: 10
        aggregator:
          type: string
          enum:
          - topic
          - mean
          title: Aggregator
          description: Weigh neighbours by shared topics, or equally.
          default: topic
        use_features:
          type: boolean
          title: Use Features
          description: Use the graph's `features`, if it has any.
          default: true
        smoothing:
          type: boolean
          title: Smoothing
          description: Blend in the features smoothed over the graph. False is as published.
          default: true
        training_steps:
          anyOf:
          - type: integer
            maximum: 1000000.0
            minimum: 1.0
          - type: 'null'
          title: Training Steps
          description: By default, 1,000, or 500 with features.
        learning_rate:
          type: number
          exclusiveMinimum: 0.0
          title: Learning Rate
          description: Of the Adam optimiser, at its peak.
          default: 0.005
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
        previous:
          anyOf:
          - type: string
          - type: 'null'
          title: Previous
          description: The stitch job of the log before, whose visitors keep their ids.
        forget:
          anyOf:
          - items:
              type:
              - string
              - number
            type: array
          - type: 'null'
          title: Forget
          description: Logins or visitor ids, whose visitors are erased from what this result hands on.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      - method
      title: StitchGraphstoneRequest
      description: Join a web log's sessions into visitors. The embedding is `graphstone`.
    StitchHoneRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: stitch
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        protocol:
          type: string
          enum:
          - pair-model
          - paper
          title: Protocol
          description: '`paper` only repeats the HONE paper''s experiment, and serves no predictions.'
          default: pair-model
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        min_precision:
          type: number
          maximum: 1.0
          minimum: 0.5
          title: Min Precision
          description: 'The share that must be right: of the sessions given to known people, and of the joined pairs.'
          default: 0.95
        lookback_days:
          type: number
          maximum: 36500.0
          minimum: 0.0
          title: Lookback Days
          description: A visitor who is unseen for longer is forgotten.
          default: 30
        use_embedding:
          type: boolean
          title: Use Embedding
          description: Add the sessions' vectors to the model's features. Any option of the embedding turns it on.
          default: false
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: hone
          title: Method
          default: hone
        variant:
          type: string
          enum:
          - W
          - P
          - L
          - L_norm
          - L_rw
          title: Variant
          description: 'The matrix made from each motif graph: weights, transition probabilities, or the plain, normalised
            or random-walk Laplacian.'
          default: P
        steps:
          type: integer
          maximum: 16.0
          minimum: 1.0
          title: Steps
          description: Each motif graph's powers 1 to `steps` are factored.
          default: 2
        motifs:
          items:
            type: string
            enum:
            - edge
            - wedge
            - triangle
            - path_end
            - path_center
            - star
            - cycle
            - paw_tail
            - paw_base
            - paw_side
            - diamond_rim
            - diamond_chord
            - clique
            - path
            - paw
            - diamond
          type: array
          minItems: 1
          title: Motifs
          description: Edge orbits, or whole graphlets, whose orbits are then summed.
          default:
          - edge
          - wedge
          - triangle
          - path_end
          - path_center
          - star
          - cycle
          - paw_tail
          - paw_base
          - paw_side
          - diamond_rim
          - diamond_chord
          - clique
        delta:
          type: integer
          exclusiveMaximum: 9.223372036854776e+18
          minimum: 1.0
          title: Delta
          description: A motif graph keeps the edges with at least this count.
          default: 1
        local_dimensions:
          type: integer
          maximum: 256.0
          minimum: 1.0
          title: Local Dimensions
          description: Singular vectors taken for each motif and step.
          default: 16
        diffusion:
          type: boolean
          title: Diffusion
          description: Also diffuse each node's motif counts, and any features, along each motif graph.
          default: false
        diffuse_by:
          type: string
          enum:
          - variant
          - L_norm
          title: Diffuse By
          description: The matrix that diffuses. The normalised Laplacian turns `diffusion` on.
          default: variant
        diffuse_into:
          type: string
          enum:
          - Y
          - Z
          title: Diffuse Into
          description: Factor the diffused columns with the local factors (Y), or append them to the vectors (Z), which turns
            `diffusion` on and makes the vectors longer than `dimensions`.
          default: Y
        nonnegative:
          type: boolean
          title: Nonnegative
          description: Keep every factor at or above zero, so that a vector is a mixture. Needs `variant` W or P.
          default: false
        loss:
          type: string
          enum:
          - squared
          - poisson
          title: Loss
          description: What the factors minimise. Poisson factors are rates, so they are always non-negative.
          default: squared
        motif_degree:
          anyOf:
          - type: string
            enum:
            - out
            - in
            - total
          - type: 'null'
          title: Motif Degree
          description: In a directed graph, follow the edges forwards (out), backwards (in) or both ways (total), and normalise
            by that degree. By default, direction is ignored.
        max_sampled_degree:
          anyOf:
          - type: integer
            exclusiveMaximum: 2147483648.0
            minimum: 4.0
          - type: 'null'
          title: Max Sampled Degree
          description: Estimate the motif counts at nodes with more neighbours than this, from samples of that many. It saves
            time only where such nodes are densely linked to each other. By default, every count is exact.
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
        previous:
          anyOf:
          - type: string
          - type: 'null'
          title: Previous
          description: The stitch job of the log before, whose visitors keep their ids.
        forget:
          anyOf:
          - items:
              type:
              - string
              - number
            type: array
          - type: 'null'
          title: Forget
          description: Logins or visitor ids, whose visitors are erased from what this result hands on.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      title: StitchHoneRequest
      description: Join a web log's sessions into visitors. The embedding is `hone`.
    StitchHoneRoleRequest:
      properties:
        graph:
          type: string
          title: Graph
          description: The graph's id.
        kind:
          type: string
          const: stitch
          title: Kind
        alias:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          - type: 'null'
          title: Alias
          description: Points at this job once it has succeeded, unless it then leads to a job submitted later.
        distributed:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Distributed
          description: Run on the Dask cluster, with the same result. By default, if it would not fit a worker.
        protocol:
          type: string
          enum:
          - pair-model
          - paper
          title: Protocol
          description: '`paper` only repeats the HONE paper''s experiment, and serves no predictions.'
          default: pair-model
        seed:
          type: integer
          exclusiveMaximum: 4294967296.0
          minimum: 0.0
          title: Seed
          description: The same graph, options and seed give the same result.
          default: 0
        min_precision:
          type: number
          maximum: 1.0
          minimum: 0.5
          title: Min Precision
          description: 'The share that must be right: of the sessions given to known people, and of the joined pairs.'
          default: 0.95
        lookback_days:
          type: number
          maximum: 36500.0
          minimum: 0.0
          title: Lookback Days
          description: A visitor who is unseen for longer is forgotten.
          default: 30
        use_embedding:
          type: boolean
          title: Use Embedding
          description: Add the sessions' vectors to the model's features. Any option of the embedding turns it on.
          default: false
        dimensions:
          type: integer
          maximum: 8192.0
          minimum: 1.0
          title: Dimensions
          description: The length of each vector.
          default: 128
        method:
          type: string
          const: hone-role
          title: Method
        use_features:
          type: boolean
          title: Use Features
          description: Use the graph's `features` too.
          default: false
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
          description: An earlier job of this kind, to apply in place of fitting anew.
        previous:
          anyOf:
          - type: string
          - type: 'null'
          title: Previous
          description: The stitch job of the log before, whose visitors keep their ids.
        forget:
          anyOf:
          - items:
              type:
              - string
              - number
            type: array
          - type: 'null'
          title: Forget
          description: Logins or visitor ids, whose visitors are erased from what this result hands on.
      additionalProperties: false
      type: object
      required:
      - graph
      - kind
      - method
      title: StitchHoneRoleRequest
      description: Join a web log's sessions into visitors. The embedding is `hone-role`.
    StitchPaperBaseline:
      properties:
        auc:
          type: number
          title: Auc
      additionalProperties: false
      type: object
      required:
      - auc
      title: StitchPaperBaseline
    StitchPaperSummary:
      properties:
        precision:
          type: number
          title: Precision
        recall:
          type: number
          title: Recall
        f1:
          type: number
          title: F1
        auc:
          type: number
          title: Auc
        pairs:
          type: integer
          title: Pairs
          description: The pairs that were scored.
        baselines:
          additionalProperties:
            $ref: '#/components/schemas/StitchPaperBaseline'
          type: object
          title: Baselines
      additionalProperties: false
      type: object
      required:
      - precision
      - recall
      - f1
      - auc
      - pairs
      - baselines
      title: StitchPaperSummary
      description: The figures of the HONE paper's experiment, on balanced pairs of sessions.
    StitchSummary:
      properties:
        drift:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
          description: 'If a model was applied: how far this graph is from the one it was fitted on.'
        verdict:
          type: string
          title: Verdict
          description: What was joined, and how far to trust it.
        precision_measured:
          type: boolean
          title: Precision Measured
          description: Whether there were enough logins to measure the precision by.
        taught_by:
          anyOf:
          - type: string
            enum:
            - logins
            - identifier
            - halved sessions
          - type: 'null'
          title: Taught By
          description: Where the model's training labels came from.
        threshold:
          anyOf:
          - type: number
          - type: 'null'
          title: Threshold
          description: The lowest score that joins sessions. Null if the model joins none.
        threshold_for_known:
          anyOf:
          - type: number
          - type: 'null'
          title: Threshold For Known
          description: The lowest score that gives a session to a known person.
        joined_outright_by:
          items:
            type: string
          type: array
          title: Joined Outright By
          description: Sessions that agree on these attributes are joined unscored.
        sessions:
          type: integer
          title: Sessions
        visitors:
          type: integer
          title: Visitors
        returning_visitors:
          type: integer
          title: Returning Visitors
          description: Visitors that an earlier log had too.
        merges:
          type: integer
          title: Merges
          description: Earlier visitor ids that were merged into another.
        joins:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - earlier log
            - identifier
            - login
            - model
            - person
            - robot
          type: object
          title: Joins
          description: The number of joins for each reason.
        largest_visitors:
          items:
            $ref: '#/components/schemas/LargeVisitor'
          type: array
          title: Largest Visitors
        known_people:
          type: integer
          title: Known People
          description: People who logged in, in this log or a remembered session.
        forgotten:
          anyOf:
          - type: integer
          - type: 'null'
          title: Forgotten
          description: The visitors that `forget` named and that were found.
        attribution:
          anyOf:
          - $ref: '#/components/schemas/AttributionReport'
          - type: 'null'
          description: The figures below are of the second step, which joins pairs.
        precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Precision
          description: On held-out people of the training log, at the threshold chosen there.
        precision_interval:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Precision Interval
          description: The 10th and 90th percentiles of a bootstrap over people.
        recall:
          anyOf:
          - type: number
          - type: 'null'
          title: Recall
          description: On held-out people of the training log, at the threshold chosen there.
        recall_interval:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Recall Interval
          description: The 10th and 90th percentiles of a bootstrap over people.
        pair_model:
          anyOf:
          - $ref: '#/components/schemas/SessionPairModelQuality'
          - type: 'null'
        login_rate:
          anyOf:
          - type: number
          - type: 'null'
          title: Login Rate
          description: The estimated share of known people's sessions that are logged in.
        by_threshold:
          anyOf:
          - items:
              $ref: '#/components/schemas/JoinQualityAtThreshold'
            type: array
          - type: 'null'
          title: By Threshold
          description: On the training log, strictest first.
        on_this_log:
          anyOf:
          - $ref: '#/components/schemas/JoinQuality'
          - type: 'null'
          description: For an applied model, the figures on this log's known people.
        baselines:
          additionalProperties:
            $ref: '#/components/schemas/JoinQuality'
          type: object
          title: Baselines
          description: Simple rules, such as joining sessions with one cookie.
        beaten_by:
          items:
            type: string
          type: array
          title: Beaten By
          description: The baselines that keep `min_precision` and have a higher recall.
      additionalProperties: false
      type: object
      required:
      - verdict
      - precision_measured
      - taught_by
      - threshold
      - threshold_for_known
      - joined_outright_by
      - sessions
      - visitors
      - returning_visitors
      - merges
      - joins
      - largest_visitors
      - known_people
      - baselines
      - beaten_by
      title: StitchSummary
    Subgraph:
      properties:
        graph:
          type: string
          title: Graph
        nodes:
          items:
            $ref: '#/components/schemas/Node'
          type: array
          title: Nodes
        edges:
          items:
            prefixItems:
            - type: integer
            - type: integer
            type: array
            maxItems: 2
            minItems: 2
          type: array
          title: Edges
          description: All those among the nodes, by position in `nodes`.
        whole:
          type: boolean
          title: Whole
      type: object
      required:
      - graph
      - nodes
      - edges
      - whole
      title: Subgraph
    SuggestedLink:
      properties:
        node:
          type: string
          title: Node
        score:
          type: number
          title: Score
        explanation:
          anyOf:
          - $ref: '#/components/schemas/Explanation'
          - type: 'null'
          description: With `explain`, unless they are scored by popularity.
      type: object
      required:
      - node
      - score
      title: SuggestedLink
    Tenant:
      properties:
        name:
          type: string
          title: Name
        stored_bytes:
          type: integer
          title: Stored Bytes
          description: The sum of `stored_bytes` over its graphs and jobs.
        max_stored_bytes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Max Stored Bytes
          description: Null if there is no limit.
        queued_jobs:
          type: integer
          title: Queued Jobs
        max_queued_jobs:
          type: integer
          title: Max Queued Jobs
      type: object
      required:
      - name
      - stored_bytes
      - max_stored_bytes
      - queued_jobs
      - max_queued_jobs
      title: Tenant
    TopCut:
      properties:
        threshold:
          type: number
          title: Threshold
        flagged:
          type: integer
          title: Flagged
        correct:
          type: integer
          title: Correct
        precision:
          type: number
          title: Precision
        precision_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Precision Interval
        expected_precision:
          type: number
          title: Expected Precision
          description: The flagged nodes' mean probability. Calibrated, it is `precision`.
        recall:
          type: number
          title: Recall
        recall_interval:
          prefixItems:
          - type: number
          - type: number
          type: array
          maxItems: 2
          minItems: 2
          title: Recall Interval
        k:
          type: integer
          title: K
          description: More than `k` nodes are flagged if some tie with the last.
      additionalProperties: false
      type: object
      required:
      - threshold
      - flagged
      - correct
      - precision
      - precision_interval
      - expected_precision
      - recall
      - recall_interval
      - k
      title: TopCut
    TopicSummary:
      properties:
        topic:
          type: integer
          title: Topic
        share:
          type: number
          title: Share
          description: The topic's mean share of the nodes' mixtures.
        anchor:
          type: string
          title: Anchor
          description: The walk that marks this topic best.
        commonest_walks:
          items:
            $ref: '#/components/schemas/WalkProbability'
          type: array
          title: Commonest Walks
        typical_nodes:
          items:
            type: string
          type: array
          title: Typical Nodes
      additionalProperties: false
      type: object
      required:
      - topic
      - share
      - anchor
      - commonest_walks
      - typical_nodes
      title: TopicSummary
    Vector:
      properties:
        node:
          type: string
          title: Node
        vector:
          items:
            type: number
          type: array
          title: Vector
      type: object
      required:
      - node
      - vector
      title: Vector
    VectorSearch:
      properties:
        job:
          anyOf:
          - type: string
          - type: 'null'
          title: Job
        graph:
          anyOf:
          - type: string
          - type: 'null'
          title: Graph
        k:
          type: integer
          minimum: 1.0
          title: K
          default: 10
        where:
          items:
            type: string
          type: array
          title: Where
          description: Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=`
            and `>`.
          default: []
        exclude:
          items:
            type:
            - string
            - number
          type: array
          title: Exclude
          description: The ids of nodes to leave out.
          default: []
        type:
          anyOf:
          - type: string
          - type: 'null'
          title: Type
          description: Only nodes of this type.
        exact:
          type: boolean
          title: Exact
          description: Scan every vector, even if the result has an index.
          default: false
        vector:
          items:
            type: number
          type: array
          title: Vector
          description: In the job's `space`. Its length does not matter, only its direction.
      additionalProperties: false
      type: object
      required:
      - vector
      title: VectorSearch
    WalkProbability:
      properties:
        walk:
          type: string
          title: Walk
          description: 'An anonymous walk: `1-2-1-3` leaves a node, returns, and leaves it another way.'
        probability:
          type: number
          title: Probability
      additionalProperties: false
      type: object
      required:
      - walk
      - probability
      title: WalkProbability
    Problem:
      properties:
        type:
          default: about:blank
          title: Type
          type: string
        title:
          title: Title
          type: string
        status:
          title: Status
          type: integer
        code:
          description: The kind of error. It stays the same from release to release.
          enum:
          - bad_request
          - conflict
          - disk_full
          - forbidden
          - invalid_input
          - invalid_option
          - method_not_allowed
          - newer_format
          - not_found
          - out_of_memory
          - over_quota
          - queue_full
          - time_limit
          - too_large
          - unauthorized
          - unavailable
          - unexpected
          - worker_lost
          title: Code
          type: string
        detail:
          description: The cause and the remedy.
          title: Detail
          type: string
      required:
      - title
      - status
      - code
      - detail
      title: Problem
      type: object
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: An API key, if the service has any.
tags:
- name: graphs
- name: jobs
security:
- key: []
- {}
