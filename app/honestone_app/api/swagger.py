"""Swagger UI at `/docs`, from the files that fastapi-offline serves."""

from html import escape
from string import Template

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse

PAGE = Template("""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>honestone's API</title>
<link rel="icon" href="$root/explorer/icon.svg">
<link rel="stylesheet" href="$root/static-offline-docs/swagger-ui.css">
<div id="swagger-ui"></div>
<script src="$root/static-offline-docs/swagger-ui-bundle.js"></script>
<script>
  // When the media type changes, Swagger UI takes a form's state for a body that the user wrote, and sends it as JSON.
  const startAfresh = (setType, system) => (change) => {
    const { pathMethod } = change;
    if (system.oas3Selectors.requestContentType(...pathMethod)) {
      system.oas3Actions.setRequestBodyValue({ value: undefined, pathMethod });
      system.oas3Actions.setRetainRequestBodyValueFlag({ value: false, pathMethod });
    }
    return setType(change);
  };
  SwaggerUIBundle({
    url: "$root/openapi.json",
    dom_id: "#swagger-ui",
    deepLinking: true,
    tryItOutEnabled: true,
    validatorUrl: null,
    plugins: [{ statePlugins: { oas3: { wrapActions: { setRequestContentType: startAfresh } } } }],
  });
</script>
</html>
""")


def add_swagger(app: FastAPI) -> None:
    @app.get("/docs", include_in_schema=False)
    async def swagger_page(request: Request) -> HTMLResponse:
        return HTMLResponse(PAGE.substitute(root=escape(request.scope.get("root_path", ""))))
