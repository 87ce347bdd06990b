import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.test.client import BOUNDARY, encode_multipart

from athas import wsgi


@pytest.mark.parametrize(
    "named", ["charset=ascii", "charset=utf-16", "charset=hex", "charset=idna", "a*=none''%41"]
)
def test_a_request_is_read_as_utf_8_whatever_charset_it_names(rf, monkeypatch, named):
    monkeypatch.setattr(wsgi, "_site", lambda environ, start_response: WSGIRequest(environ))
    body = encode_multipart(BOUNDARY, {"name": "Рикка"})
    environ = rf.generic("POST", "/?q=%C3%A9p%C3%A9e", body).environ
    environ["CONTENT_TYPE"] = f"multipart/form-data; {named}; Boundary={BOUNDARY}"
    request = wsgi.application(environ, None)
    assert (request.GET["q"], request.POST["name"]) == ("épée", "Рикка")
