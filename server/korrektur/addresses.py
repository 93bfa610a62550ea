"""The addresses of a service."""

from ipaddress import IPv6Address, ip_address
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator


def is_loopback(host: str) -> bool:
    """By its spelling alone: what another name resolves to can change between two look-ups."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return ((isinstance(address, IPv6Address) and address.ipv4_mapped) or address).is_loopback


def origin_of(url: str) -> str:
    """Its scheme, host and port."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def _checked(url: str) -> str:
    parts = urlsplit(url)
    is_plain = url.isascii() and url.isprintable() and not any(mark in url for mark in " @?#\\")
    if url and not (is_plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0):
        raise ValueError("give the service's address, such as https://korrektur.example:8081")
    return url


ServiceAddress = Annotated[str, AfterValidator(_checked)]
