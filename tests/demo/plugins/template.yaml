settings:
  template: >-
    {{ counts.ready }} of {{ counts.total }} ready.
    {% for item in items if item.state != "ready" %}{{ item.kind }} {{ item.name }} has {{ item.reason }}.{% endfor %}
