<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for href, updated in pages %}
<url><loc>{{ site.address }}{{ href }}</loc>{% if updated %}<lastmod>{{ updated }}</lastmod>{% endif %}</url>
{% endfor %}
</urlset>
