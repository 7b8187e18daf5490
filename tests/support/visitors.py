"""A player of a drill at the plain pages, and at the API."""

from bs4 import BeautifulSoup
from django.urls import reverse

from tests.support.site import client_for


def soup_of(response):
    return BeautifulSoup(response.content, "html.parser")


def text_of(response, selector="main"):
    found = soup_of(response).select(selector)
    return " ".join(" ".join(part.get_text() for part in found).split())


def form_data(form):
    """What a browser would send from the form, left as it is."""
    data = {}
    for field in form.select("input[name], select[name]"):
        values = data.setdefault(field["name"], [])
        if field.name == "select":
            values.append((field.select_one("option[selected]") or field.option)["value"])
        elif field["type"] != "checkbox" or field.has_attr("checked"):
            values.append(field.get("value", ""))
    return data


def filled(form, entries):
    """The form's data with these entries, each of which the form must have a way to give."""
    data = form_data(form)
    for name, value in entries.items():
        values = value if isinstance(value, list) else [value]
        boxes = form.select(f'select[name="{name}"] option, input[name="{name}"][type=checkbox]')
        assert name in data, f"the form has no field {name}"
        assert not boxes or set(values) <= {box["value"] for box in boxes}, f"{value} is no choice"
        data[name] = values
    return data


class Visitor:
    def __init__(self, drill, seat):
        self.drill = drill
        self.client = client_for(drill.user(seat))

    def url(self, name, *parts):
        return reverse(f"orders:{name}", args=[self.drill.campaign.pk, *parts])

    def get(self, name, *parts, **query):
        return self.client.get(self.url(name, *parts), query)

    def send(self, *orders, **batch):
        """Through the API, for the open step unless `step` says otherwise."""
        body = {"step": self.drill.step.number, "orders": orders} | batch
        return self.client.post(self.url("api-orders"), body, content_type="application/json")

    def orders(self):
        return self.get("api-orders").json()["orders"]

    def page_for(self, unit):
        return self.url("unit", unit) if unit else self.url("sheet")

    def forms(self, unit):
        """The order forms of a unit's page, or with None those of the sheet."""
        return soup_of(self.client.get(self.page_for(unit))).select(".offer form")

    def form(self, unit, label):
        return next(form for form in self.forms(unit) if form["aria-label"] == label)

    def submit(self, unit, form, **entries):
        return self.client.post(self.page_for(unit), filled(form, entries), follow=True)
