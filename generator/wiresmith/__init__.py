"""wiresmith"""
